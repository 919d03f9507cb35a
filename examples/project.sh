#!/bin/sh
# Takes a project from upload to delivery, and leaves delivery.zip in this folder. It needs jq.
set -eu
url=${REDRAFT_URL:-http://127.0.0.1:8000}
call() {
  curl --silent --show-error --fail-with-body --header "Authorization: Bearer ${REDRAFT_KEY:-}" "$@"
}

team='[{"target_lang": "de", "reviewer": "Reviewer"}]'
id=$(call "$url/projects" -d "{\"name\": \"Pump\", \"source_lang\": \"en\", \"assignments\": $team}" | jq -r .id)
project=$url/projects/$id
id=$(echo 'Open valve 2.' | call "$project/documents" -F 'file=@-;filename=manual.txt' | jq -r .id)
document=$project/documents/$id

# The client sends a new version, and gets a quote.
printf 'Open valve 2.\nStart the pump.\n' | call "$document/versions" -F 'file=@-;filename=manual.txt' | jq -c '{unchanged, added}'
call "$project/quote" | jq -c '{words: .figures.words.total}'

# A position names a segment for good. `replaces` is the target that the sender last saw.
confirm() {
  call "$document" |
    jq -c --arg source "$1" '.segments[] | select(.source == $source) | {position, target}' | {
    read -r segment
    echo "$segment" | jq --arg target "$2" '{action: "confirm", target: $target, replaces: .target}' |
      call -X PUT "$document/segments/$(echo "$segment" | jq .position)" -d @- | jq -c '{state}'
  }
}
confirm 'Open valve 2.' 'Ventil 3 öffnen.'
confirm 'Start the pump.' 'Pumpe starten.'

call "$project/findings" | jq -c '{findings: [.flagged[].findings[] | select(.serious).check] | unique}'
confirm 'Open valve 2.' 'Ventil 2 öffnen.'

# The reviewer approves the texts as they have read them.
call "$document" | jq '{seen: [.segments[] | {(.position | tostring): .target}] | add}' |
  call "$document/approvals" -d @- | jq -c '{approved: .count}'
call "$project/readiness" | jq -c '{unfinished: add}'
call "$project/download" --output delivery.zip
