package lockstep.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class NewCommandTest {
  private CourseFixture course;

  @BeforeEach
  void writeCourse(@TempDir Path directory) throws IOException {
    course = CourseFixture.createIn(directory.resolve("my course"));
  }

  @Test
  void newModuleAndNewExercisePassVerify() throws IOException {
    course.run("new", "module", "audit-log").assertSuccess();
    course.run("new", "exercise", "03", "Tickets", "--title", "The \"last\" seat").assertSuccess();

    assertThat(course.run("verify", "03").assertSuccess())
        .contains("3.1 Seat booking", "3.2 The \"last\" seat", "2 of 2 exercises verified");
    assertThat(course.run("verify", "3.1", "--mutate").assertSuccess())
        .contains("9 mutants: 9 killed");
    assertThat(course.readFile("pom.xml")).contains("<module>module-03-audit-log</module>");
    assertThat(course.readFile("solutions/pom.xml"))
        .contains("<module>module-03-audit-log</module>");
  }

  @Test
  void newRaceTestExercisePassesVerifyAndNamesUndetectedFaults() {
    course.run("new", "module", "seats", "SeatRaces", "--race-test").assertSuccess();

    assertThat(course.run("verify", "3.1").assertSuccess()).contains("1 of 1 exercise verified");
    assertThat(course.run("check", "3.1").assertChecksFailed())
        .contains("detect 0 of 2", "CheckThenUpdate: Two users can get the last seat.");
  }

  @Test
  void raceTestThatDoesNotFindTheRaceFailsWithItsCause() throws IOException {
    course.run("new", "module", "seats", "SeatRaces", "--race-test").assertSuccess();
    String invariant =
        "race.require(ada.result() ^ bo.result(), \"Exactly one user must get it.\")";

    assertThat(checkEditedRaceTest(invariant, "race.require(ada.result(), \"Ada lost.\")"))
        .containsSubsequence("rejects correct code", "ConditionalUpdate", "UPDATE", "Ada lost.");
    assertThat(checkEditedRaceTest("service.addShow(301, 1)", "Integer.parseInt(\"one\")"))
        .contains("throws before its actors start", "NumberFormatException");
    assertThat(
            checkEditedRaceTest(
                "301, 1));",
                "301, 1)); race.actor(\"Cy\", () -> service.addShow(Thread.currentThread().threadId(), 1));"))
        .contains("its search is incomplete");
    // Only the two faulty implementations throw for an unknown show, so this identifies them.
    assertThat(checkEditedRaceTest(invariant, "service.book(404)")).contains("detect 0 of 2");
    assertThat(checkEditedRaceTest("step = 1", "step = 2"))
        .contains("@BlackBoxTest(step = 1), but has 0");
    assertThat(checkEditedRaceTest("service)", "service, int count)"))
        .contains("must be (BlackBoxRace, SeatRacesService)");
    assertThat(checkEditedRaceTest(invariant, "((lockstep.race.Race) null).disableReduction()"))
        .contains("SeatRaces.java:", "lockstep.race.Race");
  }

  private String checkEditedRaceTest(String target, String replacement) throws IOException {
    String path = "module-03-seats/src/main/java/course/seats/SeatRaces.java";
    course.writeFile(path, course.readFile("solutions/" + path).replace(target, replacement));
    return course.run("check", "3.1").assertChecksFailed();
  }

  @Test
  void replayTokenReproducesRaceFailure() throws IOException {
    course.run("new", "module", "seats").assertSuccess();
    String failure = course.run("check", "3.1").assertChecksFailed();
    String token = failure.replaceFirst("(?s).*check 3.1 --replay (\\S+).*", "$1");

    assertThat(course.run("check", "3.1", "--replay", token).assertChecksFailed())
        .containsSubsequence("Both got the last seat.", "user A", token)
        .doesNotContain("its own show");
    assertThat(course.run("check", "3.1", "--replay", "x" + token).assertError())
        .contains("not a replay token");
  }

  @Test
  void incompleteSearchIsShownAsIncompleteAndExitsWith1() throws IOException {
    course.run("new", "module", "seats").assertSuccess();
    course.copySolution("module-03-seats/src/main/java/course/seats/SeatBooking.java");
    String testPath = "module-03-seats/src/test/java/course/seats/SeatBookingTest.java";
    course.writeFile(
        testPath,
        course.readFile(testPath).replace("race.setUp(", "race.budget(1, 200); race.setUp("));

    assertThat(course.run("check", "3.1").assertChecksFailed())
        .contains("\n  INCOMPLETE  ", "\nINCOMPLETE  3.1")
        .doesNotContain("FAILED", "Replay:");
  }

  @Test
  void duplicateOrInvalidNameChangesNoFile() {
    assertThat(course.run("new", "exercise", "01", "Sums").assertError())
        .contains("Sums.java already exists");
    assertThat(course.run("new", "exercise", "01", "../Up").assertError())
        .contains("not a valid class name");
    assertThat(course.run("new", "module", "class").assertError())
        .contains("not a valid module name");
    assertThat(course.run("undo").assertSuccess()).contains("nothing to undo");
  }
}
