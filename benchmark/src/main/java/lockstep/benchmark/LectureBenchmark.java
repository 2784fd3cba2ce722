package lockstep.benchmark;

import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.time.Duration;
import java.time.Instant;
import java.util.regex.Pattern;
import lockstep.course.CourseModule;
import lockstep.course.ExerciseFile;
import org.jsoup.Jsoup;

/** Measures the time from saving a servlet until the server returns the changed page. */
final class LectureBenchmark {
  private static final String EXERCISE_ID = "3.3";
  private static final String ORIGINAL_TITLE = "Edit a person";
  private static final Pattern ADDRESS_PATTERN = Pattern.compile("http://[\\d.:]+/");
  private static final int RUN_COUNT = 5;
  private static final Duration PAGE_TIMEOUT = Duration.ofSeconds(60);

  private final TemporaryCheckout checkout;
  private final CourseModule module;
  private final ExerciseFile servlet;
  private int editCount;

  LectureBenchmark(TemporaryCheckout checkout) {
    this.checkout = checkout;
    module = checkout.course.getModuleOf(checkout.course.getExercise(EXERCISE_ID));
    servlet = checkout.course.getExercise(EXERCISE_ID).files().getFirst();
  }

  void compareWithRestart() throws IOException, InterruptedException {
    double reloadMillis;
    try (ChildProcess server = startLectureServer()) {
      URI address = readServerAddress(server);
      reloadMillis = WallTimes.computeMedian(RUN_COUNT, () -> measureSaveToPage(server, address));
    }
    SpeedupTable table = new SpeedupTable("save to new page");
    table.addRow(
        EXERCISE_ID,
        reloadMillis,
        WallTimes.computeMedian(RUN_COUNT, () -> WallTimes.measureMillis(this::compileAndRestart)));
    table.printSummary();
  }

  ChildProcess startLectureServer() throws IOException {
    return checkout.startProcess("./lockstep", "lecture", module.name(), "--port", "0");
  }

  static URI readServerAddress(ChildProcess server) throws IOException {
    String output = server.readOutputUntil("http://");
    return URI.create(ADDRESS_PATTERN.matcher(output).results().findFirst().orElseThrow().group());
  }

  double measureSaveToPage(ChildProcess server, URI address)
      throws IOException, InterruptedException {
    server.awaitIdle();
    return WallTimes.measureMillis(() -> awaitTitle(address, saveNewTitle()));
  }

  private void compileAndRestart() throws IOException, InterruptedException {
    String title = saveNewTitle();
    checkout.measureCommand(0, "mvn", "-B", "-o", "-q", "compile", "-pl", module.name());
    String classPath =
        module.directory().resolve("target/classes")
            + File.pathSeparator
            + TemporaryCheckout.TOOLKIT_CLASS_PATH;
    try (ChildProcess server =
        checkout.startProcess("java", "-cp", classPath, module.application().orElseThrow())) {
      awaitTitle(readServerAddress(server), title);
    }
  }

  private String saveNewTitle() throws IOException {
    String title = "Title " + editCount++ + ".";
    Files.writeString(
        servlet.workingCopy(), Files.readString(servlet.solution()).replace(ORIGINAL_TITLE, title));
    return title;
  }

  private static void awaitTitle(URI address, String title)
      throws IOException, InterruptedException {
    String page = address.resolve("as/alice/edit?id=1").toString();
    Instant deadline = Instant.now().plus(PAGE_TIMEOUT);
    while (!Jsoup.connect(page).ignoreHttpErrors(true).execute().body().contains(title)) {
      if (Instant.now().isAfter(deadline)) {
        throw new IOException(
            "%s did not show '%s' within %d s.".formatted(page, title, PAGE_TIMEOUT.toSeconds()));
      }
      Thread.sleep(10);
    }
  }
}
