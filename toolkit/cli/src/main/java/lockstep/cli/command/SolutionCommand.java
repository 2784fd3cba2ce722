package lockstep.cli.command;

import com.github.difflib.DiffUtils;
import com.github.difflib.UnifiedDiffUtils;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import lockstep.cli.format.StyledText;
import lockstep.cli.format.TextStyle;
import lockstep.course.ExerciseDefinition;
import lockstep.course.ExerciseFile;
import lockstep.io.TextFiles;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(name = "solution", description = "Show the solution as a diff against your files.")
final class SolutionCommand extends CourseCommand {
  private static final int CONTEXT_LINES = 3;

  @Parameters(paramLabel = "ID", description = "An exercise, such as 3.1.")
  private String exerciseId = "";

  @Override
  public Integer call() {
    ExerciseDefinition exercise = getCourse().getExercise(exerciseId);
    requireSolutions("solution", List.of(exercise));
    List<String> diff =
        exercise.listOwnedFiles().stream().flatMap(file -> createDiff(file).stream()).toList();
    StyledText text = new StyledText();
    diff.forEach(line -> text.addLine(getDiffStyle(line).apply(line)));
    print(diff.isEmpty() ? text.addLine("Your files are the same as the solution.") : text);
    return EXIT_OK;
  }

  private List<String> createDiff(ExerciseFile file) {
    List<String> workingLines = readLines(file.workingCopy());
    String path = getCourse().toRelativePath(file.workingCopy());
    return UnifiedDiffUtils.generateUnifiedDiff(
        "a/" + path,
        "b/" + path,
        workingLines,
        DiffUtils.diff(workingLines, readLines(file.solution())),
        CONTEXT_LINES);
  }

  private static List<String> readLines(Path file) {
    return Files.exists(file) ? TextFiles.read(file).lines().toList() : List.of();
  }

  private static TextStyle getDiffStyle(String line) {
    return switch (line.charAt(0)) {
      case '+' -> TextStyle.SUCCESS;
      case '-' -> TextStyle.FAILURE;
      case '@' -> TextStyle.HIGHLIGHT;
      default -> TextStyle.PLAIN;
    };
  }
}
