#!/bin/sh
# A correction changes a different sentence, and forgetting it changes that sentence back.
set -eu
url=${REDRAFT_URL:-http://127.0.0.1:8000}
call() { curl --silent --show-error --fail-with-body --write-out '\n' "$@"; }

call "$url/translate" -d '{"text": "The dashboard has been deleted."}'
call "$url/postedit" -d '{"id": "example", "source": "The dashboard is empty.", "target": "Der Leitstand ist leer."}'
call "$url/translate" -d '{"text": "The dashboard has been deleted."}'
call "$url/postedit/example" -X DELETE
call "$url/translate" -d '{"text": "The dashboard has been deleted."}'
