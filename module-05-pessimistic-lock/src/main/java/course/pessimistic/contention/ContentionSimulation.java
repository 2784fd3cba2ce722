package course.pessimistic.contention;

import course.pessimistic.ParcelOffice;
import course.pessimistic.locks.LockedException;
import course.pessimistic.people.PersonMapper;
import course.pessimistic.sql.Transactions;
import java.sql.SQLException;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.BiFunction;
import javax.sql.DataSource;
import lockstep.race.db.Database;
import lockstep.race.db.Schema;
import lockstep.support.ManualClock;
import org.jspecify.annotations.Nullable;

/**
 * Simulates users who edit random people, in steps of one minute. The SQL is real, but the clock is
 * simulated and the random seed is fixed, so the result is the same on every computer.
 */
final class ContentionSimulation {
  static final int PERSON_COUNT = 10;
  static final int SIMULATED_HOURS = 8;

  private static final int MIN_EDIT_MINUTES = 2;
  private static final int MAX_EDIT_MINUTES = 8;
  private static final int FORMS_PER_ABANDONED_FORM = 20;

  private final LockingStrategy strategy;
  private final Random random = new Random(5);
  private long lastProcessId;
  private int savedEditCount;
  private int minutesSaved;
  private int minutesWasted;
  private int minutesLockedOut;

  private ContentionSimulation(LockingStrategy strategy) {
    this.strategy = strategy;
  }

  /** Runs one simulation on a new database. */
  static SimulationResult run(
      int userCount, BiFunction<DataSource, Clock, LockingStrategy> strategy) throws SQLException {
    try (Database database = Database.create(Schema.beside(ParcelOffice.class))) {
      for (long id = 0; id < PERSON_COUNT; id++) {
        database.execute("INSERT INTO person VALUES (?, 'Person', '0')", id);
      }
      ManualClock clock = new ManualClock();
      ContentionSimulation simulation =
          new ContentionSimulation(strategy.apply(database.dataSource(), clock));
      simulation.simulateUsers(userCount, clock);
      int storedEditCount =
          Transactions.call(database.dataSource(), PersonMapper::all).stream()
              .mapToInt(person -> Integer.parseInt(person.lastName()))
              .sum();
      return new SimulationResult(
          userCount,
          simulation.savedEditCount,
          simulation.savedEditCount - storedEditCount,
          simulation.minutesSaved,
          simulation.minutesWasted,
          simulation.minutesLockedOut);
    }
  }

  private void simulateUsers(int userCount, ManualClock clock) throws SQLException {
    List<SimulatedUser> users = new ArrayList<>();
    while (users.size() < userCount) {
      users.add(new SimulatedUser());
    }
    for (int minute = 0; minute < SIMULATED_HOURS * 60; minute++) {
      Collections.shuffle(users, random);
      for (SimulatedUser user : users) {
        user.startMinute();
      }
      clock.advance(Duration.ofMinutes(1));
      for (SimulatedUser user : users) {
        user.endMinute();
      }
    }
  }

  /**
   * Retries one edit until it is saved: requests the lock again if it is denied, and retypes after
   * a conflict.
   */
  private final class SimulatedUser {
    private long personId;
    private int minutesNeeded;
    private int minutesTyped;
    private LockingStrategy.@Nullable OpenForm form;

    SimulatedUser() {
      chooseEdit();
    }

    void startMinute() throws SQLException {
      try {
        while (form == null) {
          LockingStrategy.OpenForm opened = strategy.openForm(personId, ++lastProcessId);
          if (random.nextInt(FORMS_PER_ABANDONED_FORM) == 0) {
            chooseEdit();
          } else {
            form = opened;
          }
        }
      } catch (LockedException e) {
        minutesLockedOut++;
      }
    }

    void endMinute() throws SQLException {
      if (form == null || ++minutesTyped < minutesNeeded) {
        return;
      }
      if (form.save()) {
        savedEditCount++;
        minutesSaved += minutesTyped;
        chooseEdit();
      } else {
        minutesWasted += minutesTyped;
      }
      form = null;
      minutesTyped = 0;
    }

    private void chooseEdit() {
      personId = random.nextInt(PERSON_COUNT);
      minutesNeeded = MIN_EDIT_MINUTES + random.nextInt(MAX_EDIT_MINUTES - MIN_EDIT_MINUTES + 1);
    }
  }
}
