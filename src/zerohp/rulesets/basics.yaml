# What every ruleset starts from. A ruleset may redeclare anything here, one key at a time.
format: 1

# These came after the first release. Where a ruleset has one of them for its own, ours becomes basic_NAME.
gives_way:
  values: [temp_hp, resist, vulnerable, immune, extra, temp_soaked]
  others: [felled, aid-tried, apply-defences]

settings:
  round: 6 seconds
  turn: 10 minutes
  modifier: (score >= 4) + (score >= 6) + (score >= 9) + (score >= 13) + (score >= 16) + (score >= 18) - 3
  negative_hp: no
  lowest_score: 1
  highest_score: 18

values:
  hp: {default: 5, label: HP, text: Hit points.}
  max_hp:
    default: max(1, hp)
    min: 1
    label: maximum HP
    text: Where healing stops.
  temp_hp: {min: 0, label: temporary HP, text: "Soaks damage before anything else, and is not healed."}
  level: {default: 1, min: 0, max: 1000, text: Character level.}
  str: {of: score, default: 10, min: 1, label: STR, text: Strength}
  dex: {of: score, default: 10, min: 1, label: DEX, text: Dexterity}
  con: {of: score, default: 10, min: 1, label: CON, text: Constitution}
  int: {of: score, default: 10, min: 1, label: INT, text: Intelligence}
  wis: {of: score, default: 10, min: 1, label: WIS, text: Wisdom}
  cha: {of: score, default: 10, min: 1, label: CHA, text: Charisma}
  save_target: {default: 15, label: save target, text: What a saving throw must reach.}
  armor: {default: no, label: armour, text: Wearing armour.}
  helm: {default: no, text: Wearing a helm.}
  shield: {default: no, text: Carrying a shield.}
  resist: {kind: text, label: resistant to, text: "Types of damage that are halved, joined by +."}
  vulnerable: {kind: text, label: vulnerable to, text: "Types of damage that are doubled, joined by +."}
  immune: {kind: text, label: unhurt by, text: "Types of damage that do nothing, joined by +."}
  extra: {default: no, hidden: yes}
  up_and_about: {default: no, text: Bed rest is not served while this is yes.}
  dead: {default: no, text: Only the referee brings anyone back.}
  retired: {default: no, text: Has left the adventuring life.}
  cause_of_death: {kind: text, text: What killed the character.}
  in_fight: {default: no, hidden: yes}
  damage:
    of: blow
    kind: dice
    default: max(0, hp) + 3
    min: 0
    text: A number, or dice such as 1d6+2.
  type: {of: blow, kind: text, label: damage type, text: The type of damage.}
  crit: {of: blow, default: no, label: critical hit, text: Whether the blow is a critical hit.}
  helper_mod: {of: action, label: "helper's modifier", text: The modifier of whoever helps.}
  side:
    of: choice
    label: side hit
    choices: [random, left, right]
    text: Which side is hit where the rules do not say.

options:
  hp_a_day:
    kind: formula
    min: 0
    label: HP regained a day
    text: HP that a day of waiting restores. It may be dice or a formula, such as 1d3 or level + con_mod.

derived:
  dies_in: if(dead, 0, left(doom))
  bed_rest: if(dead, 0, (left(bed-rest) + 86399) / 86400)
  maimed: has(maiming)
  harmed: has(harm)
  move: max(0, 100 + bonus(move))

synonyms:
  - sharp, slashing, piercing, cutting, stabbing, slash, pierce, edged, bite, claw, arrow
  - bludgeoning, blunt, crushing, fall, falling, impact, force
  - ballistic, bullet, gun, gunshot, firearm, explosion, shrapnel
  - burning, fire, heat, flame, burn, laser, plasma, radiant
  - acid, caustic, corrosive
  - shocking, lightning, electric, electricity, electrical, shock
  - cold, frost, ice
  - psychic, mental
  - toxic, poison, venom, radiation, disease

parts:
  head:
  torso:
  abdomen:
  eye: {sides: [left, right]}
  ear: {sides: [left, right]}
  nose:
  jaw:
  tooth: {count: 32}
  arm: {sides: [left, right]}
  hand: {in: arm}
  finger: {in: hand, count: 5}
  leg: {sides: [left, right]}
  foot: {in: leg}
  toe: {in: foot, count: 5}

effects:
  dying: {lethal: yes, until: miracle}
  bed-rest:
    ends: Bed rest is over.
    paused_if: up_and_about
    when:
      ended:
        - fire: rested
  unconscious: {cannot: act, ends: Wakes up.}
  stunned: {cannot: act, ends: No longer stunned.}
  mending:
    hidden: yes
    every: 1 day
    when:
      tick:
        - if: not cannot(heal naturally)
          then:
            - gain: hp_a_day hp
        - if: hp >= max_hp or hp_a_day <= 0
          then:
            - end: this
  aid-tried:
    hidden: yes
    until: time-passes

when:
  first-aid:
    - if: has(aid-tried)
      then:
        - warn: First aid was already tried this round. The rule is one try a round, but this one counts all the same.
    - apply: aid-tried
      for: 1 round
  time-passes:
    - call: start-mending
  damaged:
    - call: start-mending

routines:
  blow:
    - set: {in_fight: yes}
    - let:
        damage: max(0, damage)
        to_zero: no
        slain: no
    - if: crit and not among(immune)
      then:
        - fire: critical
    - call: apply-defences
    - if: slain
      then:
        - let: {hp_before: hp, hp_lost: damage}
        - call: lose-hp
        - die: a critical hit
    - call: damage
  apply-defences:
    - if: among(immune)
      then:
        - note: "Immune: {damage} damage becomes 0."
        - set: {damage: 0, most: 0}
    - if: damage > 0 and among(resist)
      then:
        - note: "Resistant: {damage} / 2 = {damage / 2}."
        - set: {damage: damage / 2, most: most / 2}
    - if: damage > 0 and among(vulnerable)
      then:
        - note: "Vulnerable: {damage} × 2 = {damage * 2}."
        - set: {damage: damage * 2, most: most * 2}
  damage:
    - let:
        soaked: 0
        temp_soaked: 0
    - if: temp_hp > 0 and damage > 0
      then:
        - set:
            temp_soaked: min(temp_hp, damage)
        - note: "Temporary HP {temp_hp} → {temp_hp - temp_soaked}: {damage} - {temp_soaked} = {damage - temp_soaked}."
        - set: {temp_hp: temp_hp - temp_soaked, damage: damage - temp_soaked}
    - fire: struck
    - let:
        hp_before: hp
        hp_lost: max(0, damage - soaked, if(to_zero, hp, 0))
        overflow: max(0, hp_lost - hp)
    - call: lose-hp
    - if: hp_lost > 0
      then:
        - if: hp <= 0
          then:
            - if: extra
              then:
                - die: 0 HP
            - fire: down
            - if: hp_before > 0
              then:
                - fire: felled
        - fire: damaged
  lose-hp:
    - set:
        hp: if(negative_hp, hp - hp_lost, max(0, hp - hp_lost))
    - note: "{damage} damage{if(hp_lost > damage, ', and reduced to 0', '')}: HP {hp_before} → {hp}."
  heal:
    - fire: heal
    - call: gain-hp
  gain-hp:
    - if: amount > 0
      then:
        - let: {hp_before: hp}
        - set:
            hp: max(hp, min(max_hp, hp + amount))
        - note: "HP {hp_before} → {hp}{if(hp_before + amount > hp, ', capped at maximum HP', '')}."
          tone: good
        - if: hp_before <= 0 and hp > 0
          then:
            - fire: up
  close-fight:
    - if: in_fight
      then:
        - set: {in_fight: no}
        - fire: end-fight
  start-mending:
    - if: hp_a_day > 0 and hp < max_hp
      then:
        - apply: mending

actions:
  first-aid:
    text: Treat whatever would kill first.
    treats: yes
    values: helper_mod
    if: treatable(first-aid)
    otherwise: There is nothing that first aid can help.
  end-fight:
    name: End the fight
    text: The fight is over.
    party: yes
    if: in_fight
    otherwise: No fight is on.
    do:
      - set: {in_fight: no}
  medical-care:
    text: Proper treatment, beyond a bandage.
  miracle:
    text: The greatest magic or surgery, which saves where healing cannot.
  repair:
    text: Mend or replace damaged gear.
    if: treatable(repair)
    otherwise: No gear needs mending.
  recover:
    text: Back to full HP, by however much ordinary rest your game asks for.
    if: hp < max_hp
    otherwise: Already at full HP.
    do:
      - gain: max_hp - hp hp

aftercare:
  - tend 1 day
  - wait 1 year
  - do recover

rulings:
  - >-
    A clock of N rounds runs out when N rounds have passed, so a helper gets N tries. With Next Round, the rest of the
    round in which the wound fell is free.
  - Several death clocks run side by side, and the earliest kills. First aid treats that one.
  - A blow starts a fight. A rest ends it, and so does a wait of 10 minutes or more, before any of that time passes.
  - >-
    Bed rest is served as time passes, unless the character is up and about. Of two rests, the longer holds. Waiting
    restores no HP (option hp_a_day).
  - A total off the end of a table takes the nearest row. The log keeps the true total.
  - >-
    Modifiers follow the current score. Losses stack and round down, a gain stops at 18, and a passing loss gives back
    exactly what it took. One die named for several scores is rolled once.
  - >-
    A save is d20, plus the modifier of the score named, against save_target. Natural 1 and 20 are not special. The
    referee may answer passed or failed.
  - >-
    A side that is not named is random among those that remain, and uses none of the typed dice. A part cannot be lost
    twice. Of two like conditions the longer holds, but each wound starts its own death clock.
  - Healing stops at maximum HP. The dead are not healed, and death changes nothing else on the sheet.
  - >-
    Resistance halves a blow, rounding down, and vulnerability then doubles it, after any critical multiplier. Neither
    touches damage that a wound goes on to deal, such as bleeding. Temporary HP soak whatever is left.
  - A week is 7 days, a month 30 and a year 365.
