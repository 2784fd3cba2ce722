package course.unitofwork;

import static course.unitofwork.SampleRows.createAda;
import static course.unitofwork.SampleRows.createAlan;
import static course.unitofwork.SampleRows.createEdna;
import static course.unitofwork.SampleRows.toSeen;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import java.util.ArrayList;
import java.util.List;
import lockstep.checks.Check;
import lockstep.checks.Exercise;
import lockstep.race.db.Database;

@Exercise
class AddressBookHiddenTest {

  @Check(
      step = 1,
      name = "a new address keeps its exact label and street, even if they resemble others")
  void addsExactText(Database db) throws Exception {
    SampleRows.insertRows(db);
    List<String> expected = new ArrayList<>(List.of("Home|12 Engine Row", "Work|1 Loom Yard"));

    for (String label : List.of("home", " Home ", "Ho", "H_me", "%", "")) {
      for (String street : List.of("12 Engine Row", "", " o'?%_\\ ")) {
        UnitOfWork unit = AddressBookTest.createUnit(db);
        Seen ada = new Seen(131, DatabaseSnapshot.of(db).getVersion(createAda()));
        new AddressBook(unit, new Ids(db.dataSource())).put(ada, label, street);
        unit.commit();

        expected.removeIf(address -> address.startsWith(label + "|"));
        expected.add(label + "|" + street);
        assertThat(
                db.column(
                    String.class,
                    "SELECT CONCAT(label, '|', street) FROM address WHERE person_id = 131"))
            .as("Ada's addresses (label|street) after put(\"%s\", \"%s\")", label, street)
            .containsExactlyInAnyOrderElementsOf(expected);
      }
    }
  }

  @Check(step = 1, name = "two overlapping requests can add addresses for different people")
  void overlappingRequestsGetDifferentIds(Database db) throws Exception {
    SampleRows.insertRows(db);
    UnitOfWork firstUnit = AddressBookTest.createUnit(db);
    UnitOfWork secondUnit = AddressBookTest.createUnit(db);
    new AddressBook(firstUnit, new Ids(db.dataSource())).put(toSeen(createAlan()), "Home", "Hut 8");
    new AddressBook(secondUnit, new Ids(db.dataSource()))
        .put(toSeen(createEdna()), "Home", "Hut 8");

    firstUnit.commit();
    Throwable thrown = catchThrowable(secondUnit::commit);

    assertThat(thrown)
        .withFailMessage(
            "One request added an address for Alan, and another for Edna. The second got %s.",
            ExceptionFormatter.formatException(thrown))
        .isNull();
  }

  @Check(step = 1, name = "every change is rejected if the person changes before the commit")
  void rejectsChangeBeforeCommit(Database db) throws Exception {
    SampleRows.insertRows(db);
    for (String label : List.of("Home", "Summer", "Work")) {
      UnitOfWork unit = AddressBookTest.createUnit(db);
      AddressBook book = new AddressBook(unit, new Ids(db.dataSource()));
      Seen ada = new Seen(131, DatabaseSnapshot.of(db).getVersion(createAda()));
      if (label.equals("Work")) {
        book.remove(ada, label);
      } else {
        book.put(ada, label, "Ashley Combe");
      }
      new ConcurrentWriter(db.dataSource()).incrementVersion(createAda());

      DatabaseWriterTest.assertConflict(
          catchThrowable(unit::commit),
          "Another user changed Ada after the call for the label "
              + label
              + ", and before the commit");
      DatabaseSnapshot.of(db).assertChanges("The commit was rejected.");
    }
  }
}
