package lockstep.cli.command;

import java.util.Locale;
import java.util.Optional;

/**
 * The subcommands, in the order in which the help lists them. Classes are referenced by name, so
 * that only the requested one is loaded and a handout compiles without the instructor commands.
 */
enum Subcommand {
  CHECK("command.CheckCommand", false),
  LIST("command.ListCommand", false),
  HINT("command.HintCommand", false),
  SOLUTION("command.SolutionCommand", true),
  RESET("command.ResetCommand", false),
  UNDO("command.UndoCommand", false),
  PACK("command.PackCommand", false),
  UPDATE("command.UpdateCommand", false),
  QUIZ("instructor.ExamCommand", false),
  LECTURE("command.LectureCommand", false),
  GOTO("command.GotoCommand", true),
  ANOMALIES("command.AnomaliesCommand", false),
  HANDOUT("instructor.HandoutCommand", true),
  GRADE("instructor.GradeCommand", true),
  GRADESCOPE("instructor.GradescopeCommand", true),
  VERIFY("instructor.VerifyCommand", true),
  NEW("instructor.NewCommand", true);

  private final String relativeClassName;
  private final boolean requiresSolutions;

  Subcommand(String relativeClassName, boolean requiresSolutions) {
    this.relativeClassName = relativeClassName;
    this.requiresSolutions = requiresSolutions;
  }

  static Optional<Subcommand> findByName(String name) {
    for (Subcommand subcommand : values()) {
      if (subcommand.getName().equals(name)) {
        return Optional.of(subcommand);
      }
    }
    return Optional.empty();
  }

  String getName() {
    return name().toLowerCase(Locale.ROOT);
  }

  boolean requiresSolutions() {
    return requiresSolutions;
  }

  /**
   * Returns empty for an instructor command in a toolkit that was built from a handout. There,
   * {@code quiz} has only its practice mode.
   */
  Optional<Class<?>> loadClass() {
    try {
      return Optional.of(Class.forName("lockstep.cli.".concat(relativeClassName)));
    } catch (ClassNotFoundException notInHandout) {
      return this == QUIZ ? Optional.of(QuizCommand.class) : Optional.empty();
    }
  }
}
