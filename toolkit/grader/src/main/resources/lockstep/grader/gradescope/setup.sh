#!/usr/bin/env bash
# Gradescope runs this once, as root, when it builds the image.
set -euo pipefail
bundle=/autograder/source
[ ! -f "$(dirname "$0")/autograder.sh" ] || bundle=$(cd "$(dirname "$0")" && pwd)
source "$bundle/autograder.sh"

if ! find_java >"$bundle/java-path"; then
  apt-get update -qq
  DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends openjdk-21-jdk-headless
  find_java >"$bundle/java-path"
fi

# The class archive records the jars' modification times, which an image truncates to seconds.
touch --date=2026-01-01 "$bundle"/lib/*.jar
run_phase prepare 900
restrict_permissions
# The image build fails unless the solutions pass every check in it.
run_phase precheck 900
