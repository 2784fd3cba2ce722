package lockstep.race.internal.db;

import java.sql.SQLException;

/** Implemented by a thread that must not execute SQL which the scheduler cannot observe. */
public interface DirectSqlListener {
  /** Called on that thread before such SQL is executed. */
  void onDirectSql() throws SQLException;

  /** Notifies the current thread if it is a listener. */
  static void notifyCurrentThread() throws SQLException {
    if (Thread.currentThread() instanceof DirectSqlListener listener) {
      listener.onDirectSql();
    }
  }
}
