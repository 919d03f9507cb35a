#!/bin/sh
# A correction changes a different sentence, and forgetting it changes that sentence back.
set -eu
url=${REDRAFT_URL:-http://127.0.0.1:8000}
call() { curl --silent --show-error --fail-with-body --write-out '\n' "$@"; }

call "$url/translate" -d '{"text": "Open the dashboard."}'
call "$url/postedit" -d '{"id": "example", "source": "Close the dashboard.", "target": "Schließe den Leitstand."}'
call "$url/translate" -d '{"text": "Open the dashboard."}'
call "$url/postedit/example" -X DELETE
call "$url/translate" -d '{"text": "Open the dashboard."}'
