package lockstep.race.internal.scheduler;

import lockstep.race.internal.db.LockWait;
import org.jspecify.annotations.Nullable;

/** Why an actor cannot run. */
sealed interface BlockingReason {
  /** Completes the phrase "waits for ...". */
  String describeTarget();

  /** Its statement waits in the database. */
  record InDatabase(LockWait cause) implements BlockingReason {
    @Override
    public String describeTarget() {
      return "another transaction";
    }
  }

  /** It waits for a monitor or a lock. {@code holder} is null if the JVM does not identify it. */
  record ForLock(@Nullable ActorThread holder) implements BlockingReason {
    @Override
    public String describeTarget() {
      return "a Java lock";
    }
  }

  /** It waits for {@code notify} or {@code signal}. */
  record ForNotification() implements BlockingReason {
    @Override
    public String describeTarget() {
      return "a notification";
    }
  }

  /** It waits for a connection pool. */
  record ForConnection() implements BlockingReason {
    @Override
    public String describeTarget() {
      return "a pooled connection";
    }
  }
}
