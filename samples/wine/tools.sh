# A test's script, which tries the language and each of the commands that come with the shell.
set -e
same() { [ "$1" = "$2" ] || { echo "expected [$1], got [$2]" && exit 1; }; }
code_of() { if "$@" >/dev/null 2>&1; then echo 0; else echo $?; fi; }

mkdir -p "a b/é"
printf 'one\ntwo (2)\n' >"a b/é/text"
cp -R "a b" copy
mv copy/é/text "$ADL_ODT_TMP/moved"
touch empty
sleep 0.1
same 0 "$(code_of cmp "a b/é/text" "$ADL_ODT_TMP/moved")"
same 1 "$(code_of cmp -s empty "$ADL_ODT_TMP/moved")"
same 2 "$(code_of cmp empty absent)"
same 0 "$(code_of diff empty empty)"
same 1 "$(code_of diff -u empty "$ADL_ODT_TMP/moved")"
same 2 "$(code_of diff empty absent)"
same 'two (2)' "$(cat "a b"/*/text | grep '(2)$')"
same 2 "$(grep -cE 'one|two' "a b/é/text")"
same 1 "$(code_of grep -q 'one|two' "a b/é/text")"
same 1 "$(code_of grep -xF 'on.' "a b/é/text")"
same 2 "$(code_of grep one absent)"
printf '%s\n' '*${IN}/a^b costs $5 \]' >signs
for pattern in '${IN}/a^b' '^*' 'costs $5' '[\]]$' 'x\|^\*.{' '[[:digit:]] [^]a]' '\(s\)\{1\} '; do
  same "$pattern 0" "$pattern $(code_of grep "$pattern" signs)"
done
same "text a b/é" "$(basename "a b/é/text") $(dirname "a b/é/text")"
(cd copy && rm -r é)
[ ! -e copy/é ]
same 1 "$(code_of rm absent)"
same 7 "$(code_of sh -c 'exit 7')"
same 'a line' "$(cat <<END
a line
END
)"

same 1 "$(code_of grep -E '\d' signs)"
same 3 "$(code_of sh -c 'sh -c "exit 3" & wait $!')"
same 4 "$(code_of sh -c 'trap "exit 4" INT EXIT TERM')"
same 1 "$(code_of sh -ec 'said=$(false; echo passed)')"

# More than a pipe holds.
printf '%050000d\n' 1 2 3 4 >large
cat large | cat | cmp - large
