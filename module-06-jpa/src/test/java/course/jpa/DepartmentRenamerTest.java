package course.jpa;

import static course.jpa.ExceptionAssertions.allowConflict;
import static course.jpa.ExceptionAssertions.assertSucceeds;
import static course.jpa.SampleRows.ADA;
import static course.jpa.SampleRows.ALAN;
import static course.jpa.SampleRows.BOOKS;
import static course.jpa.SampleRows.GRACE;
import static org.assertj.core.api.Assertions.assertThat;

import java.sql.SQLException;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import lockstep.checks.Check;
import lockstep.checks.Exercise;
import lockstep.race.Actor;
import lockstep.race.Race;

@Exercise
@ApplicationClasses({Person.class, Budget.class, DepartmentRenamer.class})
class DepartmentRenamerTest {
  private static final String ADA_RENAMED = "person 131 is now Ada Lovelace, Science, on call";
  private static final String GRACE_RENAMED = "person 142 is now Grace Hopper, Science";

  @Check(step = 1, name = "a concurrent edit does not restore the old department")
  void renameAgainstEdit(Race race) throws Exception {
    TestApplication app = TestApplication.startIn(race, getClass());
    race.actor("Alice", () -> rename(app, "Library", "Archive"));
    Actor<Void> bob =
        allowConflict(
            race.actor(
                "Bob",
                () ->
                    app.runInTransaction(
                        entityManager ->
                            entityManager.find(Person.class, ALAN).setName("Alan M. Turing"))));

    race.check(
        db ->
            app.assertChanges(
                "Alice renamed the department while Bob edited Alan's name, and a saved change is lost.",
                "person 153 is now %s, Archive"
                    .formatted(bob.succeeded() ? "Alan M. Turing" : "Alan Turing")));
  }

  @Check(step = 1, name = "everyone in the department gets the new name and a new version")
  void renamesDepartment(TestApplication app) throws SQLException {
    assertRenames(app, "Research", "Science", 2);

    app.assertChanges("Research was renamed.", ADA_RENAMED, GRACE_RENAMED);
    app.assertVersionsIncremented("Research was renamed.", "person 131", "person 142");
  }

  @Check(step = 1, name = "a name is data, not a pattern")
  void treatsNamesAsData(TestApplication app) throws SQLException {
    assertRenames(app, "%", "Science", 0);
    app.assertUnchanged("No department is named \"%\".");

    assertRenames(app, "Dean's Office", "Provost's Office", 1);
    app.assertChanges(
        "The Dean's Office was renamed.", "person 164 is now Edna O'Brien, Provost's Office");
  }

  @Check(step = 1, name = "a large department needs at most five statements")
  void usesFewStatements(TestApplication app) throws SQLException {
    app.commitAsOtherUser(
        LongStream.range(200, 220)
            .mapToObj("(%d, 7, 'A student', 'Teaching', FALSE)"::formatted)
            .collect(Collectors.joining(", ", "INSERT INTO person VALUES ", "")));

    assertRenames(app, "Teaching", "Education", 20);

    long statementCount = app.getRecorder().countStatements();
    assertThat(statementCount)
        .withFailMessage(
            "20 people took %d statements, so a department of thousands would keep its rows locked for a long time.",
            statementCount)
        .isLessThanOrEqualTo(5);
  }

  @Check(step = 1, name = "rename joins the caller's transaction")
  void joinsTransaction(TestApplication app) throws SQLException {
    app.assertJoinsTransaction(() -> rename(app, "Research", "Science"));
  }

  @Check(step = 1, name = "a database failure is propagated")
  void propagatesFailure(TestApplication app) throws SQLException {
    app.assertPropagatesEachFailure(() -> rename(app, "Research", "Science"));
  }

  @Check(step = 2, name = "the caller finds the new name, although it had loaded the person")
  void findsNewName(TestApplication app) {
    app.runInTransaction(
        entityManager -> {
          entityManager.find(Person.class, ADA);
          rename(app, "Research", "Science");
          String department = entityManager.find(Person.class, ADA).getDepartment();
          assertThat(department)
              .withFailMessage(
                  "The page that confirms the rename to Science shows Ada in %s: find returned the object from before the rename.",
                  department)
              .isEqualTo("Science");
        });
  }

  @Check(step = 2, name = "the caller can edit a person after the rename")
  void editsAfterRename(TestApplication app) throws SQLException {
    assertSucceeds(
        "One transaction loaded Grace, renamed her department, and found and edited her. Nobody else wrote.",
        () ->
            app.runInTransaction(
                entityManager -> {
                  entityManager.find(Person.class, GRACE);
                  rename(app, "Research", "Science");
                  entityManager.find(Person.class, GRACE).setName("Grace Murray");
                }));

    app.assertChanges(
        "Grace was edited after the rename.",
        ADA_RENAMED,
        "person 142 is now Grace Murray, Science");
  }

  @Check(step = 2, name = "the caller's earlier change of a person is kept")
  void keepsPendingPerson(TestApplication app) throws SQLException {
    app.runInTransaction(
        entityManager -> {
          entityManager.find(Person.class, ALAN).setDepartment("Research");
          rename(app, "Research", "Science");
        });

    app.assertChanges(
        "The caller moved Alan to Research, renamed Research and committed.",
        ADA_RENAMED,
        GRACE_RENAMED,
        "person 153 is now Alan Turing, Science");
  }

  @Check(step = 2, name = "the caller's earlier change of another type of entity is kept")
  void keepsPendingBudget(TestApplication app) throws SQLException {
    app.runInTransaction(
        entityManager -> {
          entityManager.find(Budget.class, BOOKS).setBalance(450);
          rename(app, "Research", "Science");
        });

    app.assertChanges(
        "The caller changed a budget, renamed Research and committed.",
        "budget 510 is now Books 450",
        ADA_RENAMED,
        GRACE_RENAMED);
  }

  private static void assertRenames(
      TestApplication app, String oldName, String newName, int expectedCount) {
    assertSucceeds(
        "The old name is \"" + oldName + "\".",
        () -> {
          int personCount = rename(app, oldName, newName);
          assertThat(personCount)
              .withFailMessage(
                  "The user is told of %d people in \"%s\", but there were %d.",
                  personCount, oldName, expectedCount)
              .isEqualTo(expectedCount);
        });
  }

  private static int rename(TestApplication app, String oldName, String newName) {
    return app.getBean(DepartmentRenamer.class).rename(oldName, newName);
  }
}
