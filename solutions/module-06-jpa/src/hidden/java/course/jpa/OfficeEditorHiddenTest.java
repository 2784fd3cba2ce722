package course.jpa;

import static course.jpa.ExceptionAssertions.assertThrows;
import static course.jpa.SampleRows.OFFICE;
import static org.assertj.core.api.Assertions.assertThat;

import jakarta.persistence.PersistenceException;
import java.sql.SQLException;
import lockstep.checks.Check;
import lockstep.checks.Exercise;

@Exercise
@ApplicationClasses({Office.class, OfficeEditor.class})
class OfficeEditorHiddenTest {
  @Check(step = 1, name = "each edit increments a 64-bit version by 1")
  void incrementsLargeVersion(TestApplication app) throws SQLException {
    app.commitAsOtherUser("UPDATE office SET version = 5000000000 WHERE id = 410");

    OfficeEditorTest.assertSaves(app, office -> office.setPhone("555-0123"));
    OfficeEditorTest.assertSaves(app, office -> office.setDeskCount(11));

    app.assertChanges("Both edits were saved.", "office 410 is now phone 555-0123, 11 desks");
    long version = app.getVersion("office", OFFICE);
    assertThat(version)
        .withFailMessage(
            "Two updates must take the office from version 5000000000 to 5000000002, but it is at %d.",
            version)
        .isEqualTo(5_000_000_002L);
  }

  @Check(step = 2, name = "a value that the database rejects is not a conflict")
  void propagatesRejectedValue(TestApplication app) throws SQLException {
    assertThrows(
        "The phone number is too long for its column, so saving it again cannot help.",
        PersistenceException.class,
        () -> app.getBean(OfficeEditor.class).edit(420, office -> office.setPhone("5".repeat(21))));
    app.assertUnchanged("The database rejected the update.");
  }
}
