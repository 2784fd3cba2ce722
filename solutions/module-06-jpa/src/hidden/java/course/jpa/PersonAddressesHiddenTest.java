package course.jpa;

import static course.jpa.ExceptionAssertions.assertSucceeds;
import static course.jpa.PersonAddressesTest.addActor;
import static course.jpa.PersonAddressesTest.hasSaved;
import static course.jpa.SampleRows.ADA;
import static course.jpa.SampleRows.GRACE;
import static org.assertj.core.api.Assertions.assertThat;

import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import lockstep.checks.Check;
import lockstep.checks.Exercise;
import lockstep.race.Actor;
import lockstep.race.Race;

@Exercise
@ApplicationClasses({Person.class, Address.class, PersonAddresses.class})
class PersonAddressesHiddenTest {
  @Check(step = 1, name = "two servers cannot each remove one of the last two addresses")
  void removeOnSeparateServers(Race race) throws Exception {
    race.separateServers();
    TestApplication app = TestApplication.startIn(race, getClass());
    race.setUp(
        db -> db.execute("INSERT INTO address VALUES (195, 353, 142, 'Navy', 'Mark I Hall')"));
    PersonAddresses addresses = app.getBean(PersonAddresses.class);
    Actor<Boolean> alice = addActor(race, "Alice", () -> addresses.remove(GRACE, "Navy"));
    Actor<Boolean> bob = addActor(race, "Bob", () -> addresses.remove(GRACE, "Home"));

    race.check(
        db ->
            PersonAddressesTest.assertOneSaved(
                alice, bob, "Each server saw two addresses and removed one. Now Grace has none."));
  }

  @Check(step = 1, name = "of a concurrent addition and removal, each accepted one is stored")
  void addAgainstRemove(Race race) throws Exception {
    TestApplication app = TestApplication.startIn(race, getClass());
    PersonAddresses addresses = app.getBean(PersonAddresses.class);
    Actor<Boolean> alice =
        addActor(race, "Alice", () -> addresses.add(ADA, "Villa", "Ashley Combe"));
    Actor<Boolean> bob = addActor(race, "Bob", () -> addresses.remove(ADA, "Home"));

    race.check(
        db -> {
          List<String> expected = new ArrayList<>();
          if (hasSaved(alice)) {
            expected.add("new address: Villa of person 131, Ashley Combe");
          }
          if (hasSaved(bob)) {
            expected.add("address 171 is deleted");
          }
          assertThat(expected).withFailMessage("Neither Alice nor Bob could save.").isNotEmpty();
          app.assertChanges(
              "Each user was told whether their change is saved.", expected.toArray(String[]::new));
        });
  }

  @Check(step = 1, name = "the rules count the earlier calls of the same transaction")
  void countsEarlierCalls(TestApplication app) throws SQLException {
    PersonAddresses addresses = app.getBean(PersonAddresses.class);

    assertSucceeds(
        "One transaction made several calls, and nobody else wrote.",
        () ->
            app.runInTransaction(
                entityManager -> {
                  List.of("A", "B", "C").forEach(label -> addresses.add(GRACE, label, "Hut 8"));
                  List.of("Work", "Home").forEach(label -> addresses.remove(ADA, label));
                }));

    app.assertChanges(
        "One transaction asked to add three addresses to Grace's one, and to remove both of Ada's.",
        "new address: A of person 142, Hut 8",
        "new address: B of person 142, Hut 8",
        "address 172 is deleted");
    app.assertVersionsIncremented("Both people's addresses changed.", "person 131", "person 142");
  }
}
