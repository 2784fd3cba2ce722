package lockstep.grader.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.util.Collection;
import java.util.HashSet;
import java.util.Set;
import lockstep.course.ExerciseDefinition;
import lockstep.course.ModuleSources;
import lockstep.course.SourceRoot;
import lockstep.course.selection.PreparedSubmission;
import lockstep.grader.execution.Assignment;
import lockstep.grader.store.OutputTransaction;
import lockstep.grader.store.SafeFileNames;
import lockstep.grader.store.StoredSubmission;

/** Writes the JPlag input: one directory per student or group, the starters and the solutions. */
public final class JplagDirectory {
  /** The command to run in the output directory. */
  public static final String COMMAND =
      "java -jar jplag.jar jplag/submissions -l java -bc jplag/starters -old jplag/answers";

  private final OutputTransaction transaction;
  private final Assignment assignment;

  JplagDirectory(OutputTransaction transaction, Assignment assignment) {
    this.transaction = transaction;
    this.assignment = assignment;
  }

  void stageFiles(Collection<StoredSubmission> submissions) throws IOException {
    for (ExerciseDefinition exercise : assignment.getExercises()) {
      stageExercise("starters", exercise, assignment.getStarterSources(exercise));
      stageExercise("answers/answers", exercise, assignment.getSolutionSources(exercise));
    }
    Set<String> stagedKeys = new HashSet<>();
    for (StoredSubmission submission : submissions) {
      PreparedSubmission prepared = submission.prepared();
      if (prepared != null
          && stagedKeys.add(
              IdenticalCodeFinder.getAuthorKey(submission) + submission.computeDigest())) {
        for (PreparedSubmission.SubmittedSource source : assignment.selectGradedSources(prepared)) {
          stageSource(
              "submissions/" + SafeFileNames.of(submission.getId()),
              source.module(),
              source.path(),
              source.text());
        }
      }
    }
  }

  private void stageExercise(String directory, ExerciseDefinition exercise, ModuleSources sources)
      throws IOException {
    for (String path : sources.getPaths(exercise)) {
      stageSource(directory, exercise.moduleName(), path, sources.texts().getOrDefault(path, ""));
    }
  }

  private void stageSource(String submissionPath, String module, String path, String text)
      throws IOException {
    // A submitted class name may be too long for a file name or contain invalid characters.
    String className = SourceRoot.MAIN.toClassName(path);
    String name = className.matches("[\\w.]{1,150}") ? className : SafeFileNames.of(className);
    transaction.stageFile(
        String.join("/", "jplag", submissionPath, module, name + ".java"), text.getBytes(UTF_8));
  }
}
