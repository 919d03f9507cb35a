#!/bin/sh
# Each document keeps its own wording, and another workspace learns nothing of either.
set -eu
url=${REDRAFT_URL:-http://127.0.0.1:8000}
call() { curl --silent --show-error --fail-with-body --write-out '\n' "$@"; }

call "$url/postedit" -d '{"workspace": "example", "document": "locks", "source": "key", "target": "Schlüssel"}'
call "$url/postedit" -d '{"workspace": "example", "document": "pianos", "source": "key", "target": "Taste"}'
call "$url/translate" -d '{"workspace": "example", "document": "locks", "text": "key"}'
call "$url/translate" -d '{"workspace": "example", "document": "pianos", "text": "key"}'
call "$url/translate" -d '{"workspace": "elsewhere", "text": "key"}'
