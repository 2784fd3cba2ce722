package lockstep.cli.instructor;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import lockstep.authoring.handout.HandoutContents;
import lockstep.authoring.handout.HandoutValidator;
import lockstep.authoring.handout.HandoutWriter;
import lockstep.authoring.handout.SolutionDisclosure;
import lockstep.cli.command.CourseCommand;
import lockstep.cli.format.ResultFormatter;
import lockstep.cli.format.StyledText;
import lockstep.cli.format.TextStyle;
import lockstep.course.CourseModule;
import lockstep.course.ExerciseDefinition;
import lockstep.course.SourceRoot;
import lockstep.io.LockstepException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "handout",
    description = {
      "Write a student copy of modules or exercises, as a directory and a zip.",
      "It contains the starters and the public checks, and nothing from solutions/. The command"
          + " runs each starter, and reports which solutions the given code discloses."
    })
final class HandoutCommand extends CourseCommand {
  @Parameters(paramLabel = "SEL", description = SELECTION_DESCRIPTION)
  private String selection = "";

  @Option(
      names = "--out",
      required = true,
      paramLabel = "DIR",
      description = "A new directory, or an earlier handout. The zip is written to DIR.zip.")
  private Path outputDirectory = Path.of("");

  @Option(
      names = "--hints",
      paramLabel = "N",
      description = "Keep only the first N hints of each step. 0 also omits the explanations.")
  private int maxHints = Integer.MAX_VALUE;

  @Override
  public Integer call() throws IOException, InterruptedException {
    if (maxHints < 0) {
      throw new LockstepException("--hints must be at least 0, but was " + maxHints + ".");
    }
    List<ExerciseDefinition> exercises = selectExercises(selection);
    requireSolutions("handout", exercises);
    downloadLibraries(exercises);
    outputDirectory = Path.of(outputDirectory.toString().replaceFirst("(?i)\\.zip$", ""));
    requireOutputOutsideSources();
    HandoutContents handout = new HandoutContents(getCourse(), exercises, maxHints);
    List<SolutionDisclosure> disclosures = HandoutValidator.validateHandout(handout, getCourse());
    HandoutWriter writer = new HandoutWriter(outputDirectory);
    writer.write(handout);

    print("Wrote %s and %s, with:".formatted(outputDirectory, writer.getZipFile().getFileName()));
    handout.getModules().forEach(module -> print(formatModule(module, handout)));
    print(formatDisclosures(disclosures));
    printUpgradeAdvice(handout);
    return EXIT_OK;
  }

  private StyledText formatModule(CourseModule module, HandoutContents handout) {
    List<ExerciseDefinition> withheld =
        new ArrayList<>(getCourse().getModule(module.name()).exercises());
    withheld.removeAll(module.exercises());
    StyledText text =
        new StyledText()
            .addLine(
                "  %s (%s)"
                    .formatted(
                        module.name(),
                        StyledText.formatCount(module.exercises().size(), "exercise")));
    if (withheld.isEmpty()) {
      return text;
    }
    text.addLine(
            "    Included, with prerequisites: "
                + getCourse().formatSelection(module.exercises(), ", "))
        .addLine(
            "    Omitted: "
                + getCourse().formatSelection(withheld, ", ")
                + ". The lesson is not shortened.");
    for (ExerciseDefinition exercise : withheld) {
      Stream.concat(
              exercise.getPaths().stream(),
              Stream.of(SourceRoot.TEST.toSourcePath(exercise.testClassName())))
          .filter(path -> handout.getFiles().containsKey(module.name() + "/" + path))
          .forEach(
              path ->
                  text.addLine(
                      TextStyle.WARNING.apply(
                          "    %s of %s is included, because other code uses it."
                              .formatted(Path.of(path).getFileName(), exercise.id()))));
    }
    return text;
  }

  /** An update replaces the toolkit, with which the checks of release 1.0 do not compile. */
  private void printUpgradeAdvice(HandoutContents handout) {
    List<ExerciseDefinition> included =
        handout.getModules().stream().flatMap(module -> module.exercises().stream()).toList();
    List<ExerciseDefinition> allExercises = getCourse().getExercises();
    List<ExerciseDefinition> upToLast =
        allExercises.subList(0, allExercises.indexOf(included.getLast()) + 1);
    boolean omitsExercises =
        !included.equals(upToLast)
            || !handout.getModules().stream().allMatch(getCourse().modules()::contains);
    if (omitsExercises) {
      String modules =
          getModulesOf(upToLast).stream()
              .map(module -> "%02d".formatted(module.number()))
              .collect(joining(","));
      print(
          new StyledText()
              .addLine()
              .addLine(
                  "If students have a handout from release 1.0, the next one must include all of its modules in full.")
              .addLine(
                  "Otherwise the checks of the omitted modules stop working. For example: %s handout %s --out DIR"
                      .formatted(StyledText.LAUNCHER, modules)));
    }
  }

  /** A handout inside the source directories would be copied into the next handout. */
  private void requireOutputOutsideSources() {
    Path target = outputDirectory.toAbsolutePath().normalize();
    if (target.startsWith(getCourse().root())
        && getCourse().toRelativePath(target).matches("(module-\\d|(toolkit|solutions)(/|$)).*")) {
      throw new LockstepException(
          outputDirectory + " is inside a source directory of the course. Choose another --out.");
    }
  }

  private static StyledText formatDisclosures(List<SolutionDisclosure> disclosures) {
    StyledText text = new StyledText().addLine();
    if (disclosures.isEmpty()) {
      return text.addLine("No file in the handout discloses a large part of a solution.");
    }
    text.addLine(
        TextStyle.WARNING.apply(
            "The handout discloses much of these solutions. Collect those exercises first."));
    for (SolutionDisclosure disclosure : disclosures) {
      text.addLine(TextStyle.PLAIN.apply("  "), ResultFormatter.formatTitle(disclosure.exercise()))
          .addLine("      " + disclosure.getDescription());
    }
    return text;
  }
}
