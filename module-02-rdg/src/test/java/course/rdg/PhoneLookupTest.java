package course.rdg;

import static course.rdg.PersonRow.ADA;
import static course.rdg.PersonRow.EDNA;
import static course.rdg.PersonRow.GRACE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import java.sql.SQLException;
import java.util.List;
import javax.sql.DataSource;
import lockstep.checks.Check;
import lockstep.checks.Exercise;
import lockstep.race.Actor;
import lockstep.race.Race;
import lockstep.race.db.Database;
import lockstep.race.jdbc.CallKind;
import lockstep.race.jdbc.Interceptor;

@Exercise
class PhoneLookupTest {

  @Check(step = 1, name = "it finds the first owner of a number, or nobody")
  void findsOwnerWithLowestId() throws SQLException {
    PersonRow colleague = new PersonRow(900, "Howard", "Aiken", GRACE.phone(), 1900);
    try (Database db = PersonRow.createUnorderedTable()) {
      PersonRow.insertRows(db, colleague, EDNA, GRACE, colleague.withId(950), ADA);

      PersonRow.assertRowsEqual(
          "555-0104 is attributed to the wrong person.", findOwnerRows(db, "555-0104"), GRACE);
      PersonRow.assertRowsEqual(
          "555-0101 is attributed to the wrong person.", findOwnerRows(db, "555-0101"), ADA);
      for (String phone :
          List.of("555-010", "555'0104", "555_0104", "555%", "5550104", " 555-0104", "")) {
        PersonRow.assertRowsEqual(
            "Nobody has the number \"" + phone + "\".", findOwnerRows(db, phone));
      }
    }
  }

  @Check(step = 1, name = "a lookup that finds nobody leaves no statement open")
  void missLeaksNothing(Race race) throws Exception {
    defineLeakCheckedLookup(race, "555-0199");
  }

  @Check(step = 1, name = "a lookup that finds someone leaves no statement open")
  void hitLeaksNothing(Race race) throws Exception {
    defineLeakCheckedLookup(race, "555-0104");
  }

  @Check(step = 1, name = "a lookup that fails at any call leaves no statement open")
  void failureLeaksNothing(Race race) throws Exception {
    race.failEachCall();
    defineLeakCheckedLookup(race, "555-0104");
  }

  @Check(step = 1, name = "an unchecked exception leaves no statement open either")
  void bugLeaksNothing(Race race) throws Exception {
    race.setUp(db -> PersonRow.insertRows(db, GRACE));
    race.forbidLeaks();
    Actor<Boolean> alice =
        race.actor(
            "Alice",
            () -> {
              boolean isAlwaysReported = true;
              for (CallKind kind : List.of(CallKind.BIND, CallKind.EXECUTE, CallKind.READ)) {
                race.note("lookup in which each " + kind + " call throws a RuntimeException");
                DataSource dataSource =
                    Interceptor.around(race.dataSource(), createFaultyDriver(kind));
                isAlwaysReported &=
                    catchThrowable(
                            () ->
                                RequestScope.run(
                                    dataSource, () -> PhoneLookup.findOwner("555-0104")))
                        != null;
              }
              return isAlwaysReported;
            });
    race.check(
        db ->
            assertThat(alice.result())
                .withFailMessage(
                    "The driver threw an unchecked exception, but Alice got a normal return value, which she will trust.")
                .isTrue());
  }

  @Check(step = 1, name = "a database failure is not reported as an unknown number")
  void failureIsReported(Race race) throws Exception {
    race.setUp(db -> PersonRow.insertRows(db, GRACE));
    FaultInjectionAssertions.assertPropagatesEachFailure(
        race, () -> PhoneLookup.findOwner("555-0104"));
  }

  @Check(step = 1, name = "it returns the row as it is now, with every column")
  void returnsCurrentRow(Database db) throws SQLException {
    PersonRow.insertRows(db, GRACE);
    findOwnerRows(db, GRACE.phone());
    db.execute("UPDATE person SET last_name = 'Murray', birth_year = NULL");

    // fromRows belongs to 2.2, so its result is expected even if that exercise is not solved.
    PersonRow expected = RequestScope.run(db, PersonRDGTest::selectAllRows).getFirst();
    PersonRow.assertRowsEqual(
        "Grace was edited, and a lookup shows wrong data.",
        findOwnerRows(db, GRACE.phone()),
        expected);
  }

  @Check(step = 1, name = "a lookup that fails or finds nobody leaves the connection to its caller")
  void keepsCallersConnection(Database db) throws SQLException {
    FaultInjectionAssertions.assertKeepsCallersTransaction(
        db, "findOwner", () -> PhoneLookup.findOwner("555-0199"));
  }

  @Check(step = 1, name = "two requests can search at the same time, and leave no statement open")
  void twoRequestsSearch(Race race) throws Exception {
    race.setUp(db -> PersonRow.insertRows(db, GRACE, EDNA));
    race.forbidLeaks();
    ConcurrentRequests.assertIndependent(
        race, createLookup("Alice", GRACE), createLookup("Bob", EDNA));
  }

  private static ConcurrentRequests.UserRequest createLookup(String user, PersonRow owner) {
    return new ConcurrentRequests.UserRequest(
        user,
        () -> PersonRow.of(PhoneLookup.findOwner(owner.phone()).stream().toList()),
        List.of(owner));
  }

  private static Interceptor createFaultyDriver(CallKind failingKind) {
    return call -> {
      if (call.kind() == failingKind) {
        throw new IllegalArgumentException("The driver has a bug");
      }
      return call.proceed();
    };
  }

  private static void defineLeakCheckedLookup(Race race, String phone) throws Exception {
    race.setUp(db -> PersonRow.insertRows(db, GRACE));
    race.forbidLeaks();
    race.actor(
        "Alice",
        () -> FaultInjectionAssertions.runInRequest(race, () -> PhoneLookup.findOwner(phone)));
  }

  private static List<PersonRow> findOwnerRows(Database db, String phone) throws SQLException {
    return PersonRow.of(RequestScope.run(db, () -> PhoneLookup.findOwner(phone)).stream().toList());
  }
}
