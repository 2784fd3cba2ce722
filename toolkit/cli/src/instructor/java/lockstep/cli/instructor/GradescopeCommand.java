package lockstep.cli.instructor;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import lockstep.cli.command.CourseCommand;
import lockstep.course.ExerciseDefinition;
import lockstep.grader.execution.Assignment;
import lockstep.grader.gradescope.AutograderBundle;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "gradescope",
    description = {
      "Write an autograder for Gradescope.",
      "It contains the solutions and the hidden tests. Do not share it with students."
    })
final class GradescopeCommand extends CourseCommand {
  @Parameters(paramLabel = "SEL", description = SELECTION_DESCRIPTION)
  private String selection = "";

  @Option(
      names = "--out",
      required = true,
      paramLabel = "ZIP",
      description = "The zip file to write.")
  private Path outputZip = Path.of("");

  @Override
  public Integer call() throws IOException, InterruptedException {
    List<ExerciseDefinition> exercises = selectExercises(selection);
    requireSolutions("gradescope", exercises);
    downloadLibraries(exercises);
    Assignment assignment = new Assignment(getCourse(), exercises);
    AutograderBundle.write(assignment, outputZip);
    print(
        """
        Wrote %s, which grades %s.
        In Gradescope, create a programming assignment with %d autograder points and upload it.
        It contains the solutions and the hidden tests. Do not share it with students.\
        """
            .formatted(
                outputZip,
                String.join(", ", assignment.getExerciseIds()),
                assignment.getMaxPoints()));
    return EXIT_OK;
  }
}
