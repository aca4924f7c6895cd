#!/bin/bash
# Answers one connectivity probe, on stdin and stdout, as the internet would.

reply() {
    printf 'HTTP/1.1 %s\r\nContent-Type: %s\r\nContent-Length: %d\r\nConnection: close\r\n\r\n%s' \
        "$1" "$2" "${#3}" "$3"
}

read -r -n 2048 _ path _ || exit 0
# Hanging up with headers unread would reset the connection, and lose the answer.
for _ in {1..50}; do
    read -r -n 2048 header || break
    [[ ${header%$'\r'} ]] || break
done

case ${path%%\?*} in
/generate_204 | /gen_204) reply '204 No Content' text/plain '' ;;
/hotspot-detect.html)
    reply '200 OK' text/html '<HTML><HEAD><TITLE>Success</TITLE></HEAD><BODY>Success</BODY></HTML>'
    ;;
/connecttest.txt) reply '200 OK' text/plain 'Microsoft Connect Test' ;;
*) reply '404 Not Found' text/plain 'Scan the code on the box to play.' ;;
esac
