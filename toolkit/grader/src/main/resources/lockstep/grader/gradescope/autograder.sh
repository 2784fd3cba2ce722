# Functions for setup.sh and run_autograder. Both set $bundle to the directory of this file.

export LC_ALL=C.UTF-8
umask 077
cd /

# Prints the path of the java executable of a JDK 21 or later.
find_java() {
  local java
  for java in /usr/lib/jvm/*/bin/java "$(command -v java)"; do
    if "$java" --list-modules 2>/dev/null | grep -Eq '^jdk\.compiler@(2[1-9]|[3-9][0-9])'; then
      echo "$java"
      return
    fi
  done
  return 1
}

# Runs phase $1 of the autograder with a timeout of $2 seconds.
run_phase() {
  timeout --signal=KILL "$2" "$(cat "$bundle/java-path")" \
    -Xmx128m -XX:+UseSerialGC -XX:TieredStopAtLevel=1 -XX:-UsePerfData \
    -cp "$(printf '%s:' "$bundle"/lib/*.jar)" lockstep.grader.gradescope.AutograderMain "$1" "$bundle"
}

# Student code may read only the jars and their class data sharing archive.
restrict_permissions() {
  chmod -R go-rwx "$bundle/.."
  chmod go+x "$bundle/.." "$bundle" "$bundle/.lockstep" "$bundle/.lockstep/cache"
  mkdir -p "$bundle/.lockstep/libraries"
  chmod -R go+rX "$bundle/lib" "$bundle/.lockstep/libraries" "$bundle/.lockstep/cache/jvm"
}
