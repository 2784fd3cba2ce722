package course.jpa;

import static course.jpa.SampleRows.ALAN;
import static course.jpa.SampleRows.TRAVEL;
import static org.assertj.core.api.Assertions.assertThat;

import java.sql.SQLException;
import java.util.List;
import lockstep.checks.Check;
import lockstep.checks.Exercise;
import lockstep.race.Actor;
import lockstep.race.Race;

@Exercise
@ApplicationClasses({Person.class, Budget.class, DepartmentRenamer.class})
class DepartmentRenamerHiddenTest {
  @Check(step = 1, name = "of two concurrent renames, only one reports the people")
  void renameAgainstRename(Race race) throws Exception {
    TestApplication app = TestApplication.startIn(race, getClass());
    DepartmentRenamer renamer = app.getBean(DepartmentRenamer.class);
    Actor<Integer> alice = race.actor("Alice", () -> renamer.rename("Library", "Archive"));
    Actor<Integer> bob = race.actor("Bob", () -> renamer.rename("Library", "Records"));

    race.check(
        db -> {
          assertThat(alice.result() + bob.result())
              .withFailMessage(
                  "The Library had one person, but Alice was told of %d and Bob of %d.",
                  alice.result(), bob.result())
              .isOne();
          app.assertChanges(
              "One rename found the Library.",
              "person 153 is now Alan Turing, " + (alice.result() == 1 ? "Archive" : "Records"));
        });
  }

  @Check(step = 1, name = "the people who already have the new name keep their versions")
  void mergesDepartments(TestApplication app) throws SQLException {
    app.getBean(DepartmentRenamer.class).rename("Library", "Research");

    app.assertChanges(
        "The Library became a part of Research.", "person 153 is now Alan Turing, Research");
    app.assertVersionsIncremented("Only Alan was in the Library.", "person 153");
  }

  @Check(
      step = 2,
      name = "a query returns the new name, and a rename of nobody keeps earlier changes")
  void queriesAfterRename(TestApplication app) throws SQLException {
    DepartmentRenamer renamer = app.getBean(DepartmentRenamer.class);
    app.runInTransaction(
        entityManager -> {
          entityManager.find(Budget.class, TRAVEL).setBalance(280);
          renamer.rename("Optics", "Physics");
          entityManager.find(Person.class, ALAN);
          renamer.rename("Library", "Archive");
          List<String> departments =
              entityManager
                  .createQuery("select p from Person p", Person.class)
                  .getResultList()
                  .stream()
                  .map(Person::getDepartment)
                  .toList();
          assertThat(departments)
              .withFailMessage(
                  "After the Library became the Archive, the list of people shows %s.", departments)
              .contains("Archive");
        });

    app.assertChanges(
        "The caller changed a budget, renamed two departments and committed.",
        "budget 520 is now Travel 280",
        "person 153 is now Alan Turing, Archive");
  }
}
