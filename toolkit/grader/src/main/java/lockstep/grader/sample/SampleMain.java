package lockstep.grader.sample;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeSet;
import lockstep.course.Course;

/** Writes a synthetic class, or compares its actual grades with the expected grades. */
public final class SampleMain {
  private static final String USAGE =
      """
      Run in the course directory with: SEL SIZE tidy|term|everything LAYOUT DIR
      LAYOUT is canvas, moodle, moodle_flat, blackboard, brightspace or folders.
      It writes DIR/download.zip and DIR/gradebook.csv. Grade them into DIR/out and run it again, \
      and it lists the rows of marks.csv that are wrong.\
      """;

  private static final Map<String, SampleClass.InputMix> MIXES_BY_ARGUMENT =
      Map.of(
          "tidy",
          SampleClass.InputMix.WELL_FORMED,
          "term",
          SampleClass.InputMix.TERM,
          "everything",
          SampleClass.InputMix.EVERYTHING);
  private static final Map<String, DownloadLayout> LAYOUTS_BY_ARGUMENT =
      Map.of(
          "canvas",
          DownloadLayout.CANVAS,
          "moodle",
          DownloadLayout.MOODLE,
          "moodle_flat",
          DownloadLayout.MOODLE_FLAT,
          "blackboard",
          DownloadLayout.BLACKBOARD,
          "brightspace",
          DownloadLayout.BRIGHTSPACE,
          "folders",
          DownloadLayout.DIRECTORIES);

  private SampleMain() {}

  public static void main(String[] arguments) throws IOException, InterruptedException {
    if (arguments.length != 5) {
      System.err.println(USAGE);
      System.exit(2);
    }
    Course course = Course.load(Path.of(""));
    SampleClass.InputMix mix = parseChoice(arguments[2], MIXES_BY_ARGUMENT);
    DownloadLayout layout = parseChoice(arguments[3], LAYOUTS_BY_ARGUMENT);
    SampleClass sample =
        SampleClass.generateClass(
            course, course.selectExercises(arguments[0]), Integer.parseInt(arguments[1]), mix);
    Path directory = Path.of(arguments[4]);
    Path gradesCsv = directory.resolve("out/marks.csv");
    if (Files.exists(gradesCsv)) {
      List<String> differences = sample.findDifferences(gradesCsv, layout);
      differences.forEach(System.out::println);
      System.out.println(differences.size() + " rows are wrong.");
      System.exit(differences.isEmpty() ? 0 : 1);
    }
    sample.writeDownload(directory, layout, 1);
    System.out.println("The gradebook's column is '" + layout.getGradeColumn() + "'.");
  }

  private static <T> T parseChoice(String argument, Map<String, T> choices) {
    T choice = choices.get(argument.toLowerCase(Locale.ROOT));
    if (choice == null) {
      throw new IllegalArgumentException(
          "Expected one of %s, but was '%s'.".formatted(new TreeSet<>(choices.keySet()), argument));
    }
    return choice;
  }
}
