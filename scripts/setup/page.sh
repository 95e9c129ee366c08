# Builds web/ into build/page, which CMake embeds in the program.

set_up_page_packages() {
  local lock stamp=web/node_modules/.otherwords-stamp
  lock=$(cksum <web/package-lock.json)
  if stamp_matches $stamp "$lock"; then return; fi
  say "Installing the page's npm packages."
  (cd web && npm ci --no-audit --no-fund --no-update-notifier --loglevel=error >&2)
  echo "$lock" >$stamp
}

build_page() {
  local sources stamp=build/.page-stamp
  sources=$(fingerprint web src/score/marks.json src/text/name_rules.json)
  if [[ -d build/page ]] && stamp_matches "$stamp" "$sources"; then return; fi
  set_up_page_packages
  say "Building the page."
  (cd web && npm run --silent build -- --logLevel warn >&2)
  echo "$sources" >"$stamp"
}
