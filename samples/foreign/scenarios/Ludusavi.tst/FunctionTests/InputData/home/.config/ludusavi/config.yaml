release:
  check: false
apps:
  # Or it would be looked for on this machine.
  rclone:
    path: ""
customGames:
  - name: Paper Boats
    files:
      - ~/Games/boats
