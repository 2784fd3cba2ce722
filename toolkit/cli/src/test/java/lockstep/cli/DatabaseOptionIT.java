package lockstep.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Objects;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.CsvSource;

/** Requires the database servers that {@code .ci/with-databases} starts. */
@ParameterizedClass
@CsvSource({"PostgreSQL, LOCKSTEP_POSTGRESQL_URL", "MariaDB, LOCKSTEP_MARIADB_URL"})
class DatabaseOptionIT {
  private static final String BOOKING =
      "module-03-seats/src/main/java/course/seats/SeatBooking.java";

  private final String productName;
  private final String url;

  DatabaseOptionIT(String productName, String variable) {
    this.productName = productName;
    url = Objects.requireNonNull(System.getenv(variable), variable + " is not set");
  }

  @Test
  void everySolutionPassesAndEveryStarterFails() {
    assertThat(CommandResult.runCommand(RealCourseTest.ROOT, "verify", "--db", url).assertSuccess())
        .contains("verified on " + productName);
  }

  @Test
  void codeThatOnlyH2AcceptsFailsOnTheServer(@TempDir Path directory) throws IOException {
    CourseFixture course = CourseFixture.createIn(directory);
    course.run("new", "module", "seats").assertSuccess();
    assertThat(course.run("3.1", "--db", url).assertChecksFailed())
        .contains("Both got the last seat.", "Checked on " + productName, "the same --db");
    course.copySolution(BOOKING);
    course.run("check", "3.1", "--db", url).assertSuccess();

    String onlyH2 = course.readFile(BOOKING).replace("WHERE", "WHERE H2VERSION() <> '' AND");
    course.writeFile(BOOKING, onlyH2);
    course.writeFile("solutions/" + BOOKING, onlyH2);

    course.run("check", "3.1").assertSuccess();
    assertThat(course.run("3.1", "--db", url).assertChecksFailed())
        .containsIgnoringCase("h2version");
    assertThat(course.run("verify", "3.1", "--db", url).assertChecksFailed())
        .contains("The solution fails");
    assertThat(course.run("list", "3.1").assertSuccess()).contains("1 of 1 exercise solved");
  }

  @Test
  void wrongPasswordFailsEachCommandAndIsNotPrinted() {
    for (String command : new String[] {"1.1", "check", "verify"}) {
      CommandResult result =
          CommandResult.runCommand(RealCourseTest.ROOT, command, "--db", url + "&password=hunter2");

      assertThat(result.assertError()).contains("rejected the user or the password");
      assertThat(result.out() + result.err()).doesNotContain("hunter2");
    }
  }
}
