# Debian's Composer installs a package from a repository over HTTP, which it does with streams where there is no curl.
source "$(dirname "$0")/support/common.bash"
export COMPOSER_HOME=$PWD/home
mkdir -p site/greeting project
echo '{"name": "example/greeting"}' >site/greeting/composer.json
echo '<?php function greeting(): string { return "downloaded"; }' >site/greeting/greeting.php
(cd site && zip -qr greeting.zip greeting)

mkfifo announced
python3 -u -m http.server --bind 127.0.0.1 --directory site 0 >announced 2>server.log &
trap "kill $!" EXIT
read -r _ _ _ _ _ port _ <announced
cat >site/packages.json <<JSON
{"packages": {"example/greeting": {"1.0.0": {
  "name": "example/greeting", "version": "1.0.0", "autoload": {"files": ["greeting.php"]},
  "dist": {"type": "zip", "url": "http://127.0.0.1:$port/greeting.zip"}
}}}}
JSON
cat >project/composer.json <<JSON
{
  "repositories": [{"packagist.org": false}, {"type": "composer", "url": "http://127.0.0.1:$port"}],
  "require": {"example/greeting": "^1.0"},
  "config": {"secure-http": false}
}
JSON
php -d 'error_reporting=E_ALL & ~E_DEPRECATED' /usr/bin/composer --working-dir=project update --no-audit >updated 2>&1 ||
  { tail -n 20 updated >&2; exit 1; }
php -r 'require "project/vendor/autoload.php"; echo greeting();' | grep -x downloaded
has server.log 'GET /packages.json' 'GET /greeting.zip'
