package course.rdg;

import static course.rdg.NameSearchTest.assertFinds;
import static course.rdg.NameSearchTest.createRow;
import static org.assertj.core.api.Assertions.assertThat;

import java.sql.SQLException;
import lockstep.checks.Check;
import lockstep.checks.Exercise;
import lockstep.race.db.Database;

@Exercise
class NameSearchHiddenTest {

  @Check(step = 1, name = "several special characters in one search are all matched literally")
  void escapesEveryWildcardOccurrence(Database db) throws SQLException {
    PersonRow underscores = createRow(201, "de_la_Rue");
    PersonRow percents = createRow(202, "5%5%5");
    PersonRow.insertRows(
        db, underscores, percents, createRow(203, "de_la Rue"), createRow(204, "5%505"));

    assertFinds(db, "de_la_R", underscores);
    assertFinds(db, "5%5%5", percents);
  }

  @Check(step = 1, name = "any letter can have either case, and a name can have any characters")
  void matchesMixedCaseAndUnusualNames(Database db) throws SQLException {
    PersonRow mcCarthy = createRow(201, "McCarthy");
    PersonRow goedel = createRow(202, "Gödel");
    PersonRow vanRossum = createRow(203, "van Rossum");
    PersonRow escapes = createRow(204, "X!!\\\\''" + "y".repeat(33));
    PersonRow.insertRows(db, mcCarthy, goedel, vanRossum, escapes);

    assertFinds(db, "mCcAR", mcCarthy);
    assertFinds(db, "VAN r", vanRossum);
    assertFinds(db, "g", goedel);
    assertFinds(db, "Gö", goedel);
    assertFinds(db, "Go");
    assertFinds(db, "Rossum");
    assertFinds(db, "Pat");
    assertFinds(db, escapes.lastName(), escapes);
    assertFinds(db, escapes.lastName() + "y");
  }

  @Check(step = 1, name = "each search returns all current matches, however many there are")
  void returnsManyRows(Database db) throws SQLException {
    assertFinds(db, "do");
    PersonRow.insertCopies(db, "Pat", "Doe", 1100);

    int matchCount = RequestScope.run(db, () -> NameSearch.findByStartOfLastName("do")).size();

    assertThat(matchCount)
        .withFailMessage("1100 people are called Doe, and a search found %d.", matchCount)
        .isEqualTo(1100);
  }
}
