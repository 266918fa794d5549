"""The referee's screen and the players' phones: pages rendered on the server, over the campaign file."""
