// Keeps a page current, and sends its forms without leaving it. Every form also works with no script.
(() => {
  const SILENCE = 25000; // More than two heartbeats.
  const main = () => document.getElementById("main");
  const facts = () => document.getElementById("live").dataset;
  const offline = document.getElementById("offline");
  const heard = new Map();
  let stream, silence, sending = false, turn = 0, announced;

  const isEdited = (field) => {
    if (field.form?.matches("[data-refused]")) return true;
    if (field.matches("select")) return field.selectedIndex !== Math.max(0, [...field.options].findIndex((o) => o.defaultSelected));
    return field.type === "checkbox" ? field.checked !== field.defaultChecked : field.value !== field.defaultValue;
  };

  // Redraws, keeping the focus, what is unfolded, and whatever is half typed in any form but the one just sent.
  function redraw(place, draw, sent) {
    const fields = [...place.querySelectorAll("input[id]:not([type=hidden], [type=file]), select[id], textarea[id]")];
    const scope = (field) => field.form?.elements.step?.value;
    const edited = fields.filter((field) => field.form !== sent && isEdited(field)).map((field) => [field, scope(field)]);
    const unfolded = [...place.querySelectorAll("details[id][open]")].filter((each) => !each.contains(sent));
    const focused = place.contains(document.activeElement) ? document.activeElement : null;
    draw();
    for (const [old, step] of edited) {
      const field = document.getElementById(old.id);
      if (!field || scope(field) !== step) continue;
      Object.assign(field, { value: old.value, checked: old.checked });
      field.dispatchEvent(new Event("input", { bubbles: true }));
    }
    for (const old of unfolded) document.getElementById(old.id)?.setAttribute("open", "");
    const again = focused?.id ? document.getElementById(focused.id) : null;
    const wrong = place.querySelector("[aria-invalid]");
    const wanted = wrong || place.querySelector("[autofocus]");
    const movedOn = !wrong && again?.matches("input") && focused.form !== sent;
    const target = sent && !movedOn ? wanted || again : again || (document.activeElement === document.body && wanted);
    if (!target) return;
    target.focus({ preventScroll: target === again && !sent });
    if (target.matches("[aria-invalid]")) target.select?.();
  }

  // For a refusal that came with no page to show it on.
  function complain(text) {
    const notice = document.getElementById("complaint") ?? document.createElement("p");
    main().prepend(Object.assign(notice, { id: "complaint", className: "notice bad", role: "alert", textContent: text }));
    notice.scrollIntoView();
  }

  function show(html, sent) {
    const page = new DOMParser().parseFromString(html, "text/html");
    const live = page.getElementById("live");
    if (!live) return complain([...page.querySelectorAll("h1, .lead")].map((each) => each.textContent).join(". ") || html);
    if (live.dataset.address !== facts().address) return location.assign(live.dataset.address);
    document.title = page.title;
    document.querySelector(".masthead nav")?.replaceWith(page.querySelector(".masthead nav"));
    Object.assign(facts(), live.dataset);
    redraw(main(), () => main().replaceChildren(...page.getElementById("main").childNodes), sent);
    if (!sent) return;
    // A form that is filled in several times running stays open, ready for the next.
    const again = !main().querySelector("[role=alert], .question") && document.getElementById(sent.dataset.again);
    if (again) {
      again.closest("details").open = true;
      again.focus();
    }
    main().querySelector("[data-reveal]")?.scrollIntoView({ block: "nearest" });
    document.getElementById("said").textContent = main().querySelector("[data-say]")?.textContent ?? "";
  }

  async function catchUp() {
    if (sending || announced === undefined || announced === facts().version) return;
    const mine = ++turn;
    const html = await fetch(facts().address).then((reply) => reply.text(), () => null);
    if (html && mine === turn) show(html);
  }

  function hear(message) {
    const { region, content, gone } = JSON.parse(message.data);
    offline.hidden = true;
    expectWithin(SILENCE);
    if (gone) return location.reload();
    if (region === "version") {
      announced = content;
      return catchUp();
    }
    if (region) heard.set(region, content);
    if (!sending) drawHeard();
  }

  function drawHeard() {
    for (const [region, content] of heard) {
      const place = document.getElementById(region);
      if (!place || place.shown === content) continue;
      place.shown = content;
      redraw(place, () => (place.innerHTML = content));
      if (place.querySelector(".question")) place.scrollIntoView({ block: "nearest" });
    }
    heard.clear();
  }

  function expectWithin(time) {
    clearTimeout(silence);
    silence = setTimeout(() => {
      offline.hidden = false;
      listen();
    }, time);
  }

  // A hidden tab holds no connection. One that wakes opens a new one, since the old may be dead without saying so.
  function listen() {
    stream?.close();
    clearTimeout(silence);
    if (document.hidden) return;
    if (!localStorage.getItem("browser")) localStorage.setItem("browser", Math.random().toString(36).slice(2));
    stream = new EventSource(`${facts().stream}?browser=${localStorage.getItem("browser")}`);
    let failing = false;
    stream.onmessage = (message) => {
      failing = false;
      hear(message);
    };
    stream.onerror = () => {
      if (!failing) expectWithin(4000);
      failing = true;
    };
    expectWithin(4000);
  }

  document.addEventListener("submit", async (event) => {
    const form = event.target;
    if (form.method !== "post") return;
    event.preventDefault();
    if (sending) return;
    sending = true;
    announced = undefined;
    turn++;
    main().setAttribute("aria-busy", "true");
    const fields = new FormData(form, event.submitter);
    const body = form.enctype === "multipart/form-data" ? fields : new URLSearchParams(fields);
    const action = form.getAttribute("action") ?? facts().address;
    const html = await fetch(action, { method: "POST", body }).then((reply) => reply.text(), () => null);
    sending = false;
    main().removeAttribute("aria-busy");
    if (html === null) offline.hidden = false;
    else show(html, form);
    drawHeard();
    catchUp();
  });

  document.addEventListener("keydown", (event) => event.repeat && event.key === "Enter" && event.target.matches("input, button") && event.preventDefault());

  document.addEventListener("visibilitychange", listen);
  addEventListener("online", listen);
  addEventListener("pageshow", listen);
  addEventListener("pagehide", () => stream?.close());
})();
