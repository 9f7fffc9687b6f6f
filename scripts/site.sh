# shellcheck shell=bash
# The playground as a static site: the same pages, beside the npm package. Sourced by ./run.

run_site() {
  build_js
  local site=build/site
  rm -rf $site
  cp -R playground $site
  cp -R build/js/package $site/cairnway
  rm $site/tsconfig.json
  # A static host sends no policy of its own.
  local policy="default-src 'self'; base-uri 'none'; form-action 'none'"
  sed -e 's/data-engine="server"/data-engine="worker"/' \
    -e "s|<title>|<meta http-equiv=\"Content-Security-Policy\" content=\"$policy\">\n    &|" \
    playground/index.html >$site/index.html
  say "The site is in $site; any web server can serve it, as in: python3 -m http.server -d $site"
}
