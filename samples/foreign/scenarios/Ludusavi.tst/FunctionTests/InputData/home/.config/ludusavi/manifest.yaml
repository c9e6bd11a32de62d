# Games that we made up. The last is not installed.
Amber Orchard:
  files:
    <home>/Games/orchard: {}
Moth Lantern:
  files:
    <home>/Games/lantern: {}
Tin Harbour:
  files:
    <home>/Games/harbour: {}
