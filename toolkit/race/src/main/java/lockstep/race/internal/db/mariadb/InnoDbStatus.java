package lockstep.race.internal.db.mariadb;

import java.util.HashSet;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The sessions that wait for a lock and those that hold any, as MariaDB's monitor lists them. */
record InnoDbStatus(Set<Long> waiting, Set<Long> holding) {
  private static final String SESSIONS = "LIST OF TRANSACTIONS FOR EACH SESSION";
  private static final Pattern TRANSACTION =
      Pattern.compile(
          "^(LOCK WAIT )?[A-Z ]*(\\d+) lock struct\\(s\\).*\\n(?:MariaDB|MySQL) thread id (\\d+),",
          Pattern.MULTILINE);

  static InnoDbStatus parse(String status) {
    InnoDbStatus sessions = new InnoDbStatus(new HashSet<>(), new HashSet<>());
    // The part before the list describes the latest deadlock in the same format.
    Matcher transaction = TRANSACTION.matcher(status.substring(status.indexOf(SESSIONS) + 1));
    while (transaction.find()) {
      long session = Long.parseLong(transaction.group(3));
      if (transaction.group(1) != null) {
        sessions.waiting.add(session);
      }
      if (!transaction.group(2).equals("0")) {
        sessions.holding.add(session);
      }
    }
    return sessions;
  }
}
