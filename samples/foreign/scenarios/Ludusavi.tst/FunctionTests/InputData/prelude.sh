# What the scripts share.
home=$ADL_ODT_TMP/home

run_ludusavi() {
  # It shows the time of a backup in the local zone.
  TZ=UTC unshare --map-current-user --net ludusavi --no-manifest-update
}

# Usage: seed_backup GAME FILE TEXT. A backup names its files by their whole paths, so it cannot be a plain seed.
seed_backup() {
  backup=$home/ludusavi-backup/$1
  file=$home/$2
  mkdir -p "$(dirname "$backup/drive-0$file")"
  printf %s "$3" >"$backup/drive-0$file"
  cat >"$backup/mapping.yaml" <<END
name: $1
drives:
  drive-0: ""
backups:
  - name: .
    when: "2020-01-02T03:04:05Z"
    files:
      "$file":
        hash: "$(printf %s "$3" | sha1sum | cut -d ' ' -f 1)"
        size: ${#3}
END
}
