package course.pessimistic;

import static course.pessimistic.LockFixtures.ADA;
import static course.pessimistic.LockFixtures.ALICE;
import static course.pessimistic.LockFixtures.BOB;
import static org.assertj.core.api.Assertions.assertThat;

import course.pessimistic.locks.LockedException;
import course.pessimistic.people.FormLocks;
import course.pessimistic.people.PersonMapper;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Clock;
import java.time.Duration;
import javax.sql.DataSource;
import lockstep.checks.PostgresTransactionRules;
import lockstep.race.Actor;
import lockstep.race.Race;
import lockstep.support.ManualClock;

/** Form locks with a ten-minute lease, and fixtures for races in which a lease expires. */
final class LeaseFixtures {
  static final Duration LEASE = Duration.ofMinutes(10);
  static final Duration SECOND = Duration.ofSeconds(1);

  /** Moves the clock past the end of a lease, in checks that do not test that exact instant. */
  static final Duration MILLISECOND = Duration.ofMillis(1);

  private LeaseFixtures() {}

  static FormLocks createFormLocks(DataSource database, Clock clock) {
    return new FormLocks(PostgresTransactionRules.applyTo(database), clock, LEASE);
  }

  /**
   * Sets up separate servers with a shared clock, and Alice's lock on Ada with one second of its
   * lease left.
   */
  static ManualClock setUpExpiringLease(Race race) throws Exception {
    race.schema(PartialSchemas.DIRECTORY);
    race.separateServers();
    ManualClock clock = race.shared(ManualClock::new);
    race.setUp(
        db -> {
          LockFixtures.insertPeople(db);
          createFormLocks(db.dataSource(), clock).acquire(ADA, ALICE);
          clock.advance(LEASE.minus(SECOND));
        });
    return clock;
  }

  /**
   * Adds an actor, Bob, who advances {@code clock} by one second, acquires the lock, and returns
   * the last name that he then reads.
   */
  static Actor<String> addTakeoverActor(Race race, ManualClock clock) {
    return addTakeoverActor(race, clock, SECOND, "Alice's lease ends");
  }

  /**
   * Adds Bob, who first advances {@code clock} by {@code delay}, in a step named {@code stepText}.
   */
  static Actor<String> addTakeoverActor(
      Race race, ManualClock clock, Duration delay, String stepText) {
    return race.actor(
            "Bob",
            () -> {
              race.step(stepText);
              clock.advance(delay);
              createFormLocks(race.dataSource(), clock).acquire(ADA, BOB);
              return readLastName(race.dataSource());
            })
        .mayThrow(LockedException.class);
  }

  /** Asserts that Bob reads "King" if both Alice's save and his acquire succeeded. */
  static void assertBobSeesSave(Race race, Actor<Void> alice, Actor<String> bob) {
    race.check(
        db -> {
          if (alice.succeeded() && bob.succeeded()) {
            assertThat(bob.result())
                .withFailMessage(
                    "Alice saved King, but Bob holds the lock and his form shows %s. His save will"
                        + " undo hers.",
                    bob.result())
                .isEqualTo("King");
          }
        });
  }

  static String readLastName(DataSource database) throws SQLException {
    try (Connection connection = database.getConnection()) {
      return PersonMapper.find(connection, ADA).orElseThrow().lastName();
    }
  }
}
