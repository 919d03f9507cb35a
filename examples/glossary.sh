#!/bin/sh
# A term is enforced, while tags and placeholders pass through.
set -eu
url=${REDRAFT_URL:-http://127.0.0.1:8000}
call() { curl --silent --show-error --fail-with-body --write-out '\n' "$@"; }

call "$url/glossary" -d '{"workspace": "example", "source": "shopping cart", "target": "Einkaufswagen"}'
call "$url/translate" -d '{"workspace": "example", "text": "Add %s to the <b>shopping cart</b>."}'
call "$url/glossary?workspace=example"
