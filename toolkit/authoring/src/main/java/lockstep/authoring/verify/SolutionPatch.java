package lockstep.authoring.verify;

import com.github.difflib.UnifiedDiffUtils;
import com.github.difflib.patch.AbstractDelta;
import com.github.difflib.patch.Chunk;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import lockstep.course.CourseLayout;
import lockstep.course.CourseModule;
import lockstep.course.ExerciseDefinition;
import lockstep.course.ModuleSources;
import lockstep.course.SourceRoot;
import lockstep.io.LockstepException;
import lockstep.io.TextFiles;

/**
 * A mistake or alternative patch file: a description, a {@code Caught-by:} line if it is a mistake,
 * and a unified diff against the solution.
 *
 * @param name the path of the patch file, relative to the course root
 * @param caughtBy the names of the checks that must fail when the patch is applied
 * @param diffs the diff lines for each patched file, keyed by module-relative path
 */
public record SolutionPatch(
    ExerciseDefinition exercise,
    String name,
    String description,
    List<String> caughtBy,
    Map<String, List<String>> diffs) {

  static final String FILE_EXTENSION = ".patch";

  private static final String CAUGHT_BY_PREFIX = "Caught-by:";

  public static List<SolutionPatch> loadMistakes(CourseModule module, ExerciseDefinition exercise) {
    return loadPatches(module, CourseLayout.MISTAKES_DIRECTORY, exercise);
  }

  public static List<SolutionPatch> loadAlternatives(
      CourseModule module, ExerciseDefinition exercise) {
    return loadPatches(module, CourseLayout.ALTERNATIVES_DIRECTORY, exercise);
  }

  /**
   * Returns {@code solutions} with this patch applied. A hunk may be offset from its stated line
   * number, but its context lines must match exactly.
   *
   * @throws LockstepException if a hunk does not match, or if the patch modifies a file that
   *     belongs neither to the exercise nor to one of its dependencies
   */
  public ModuleSources applyTo(ModuleSources solutions) {
    if (diffs.isEmpty()) {
      throw new LockstepException(name + " has no diff with '--- a/' and '+++ b/' lines.");
    }
    ModuleSources patched = solutions;
    for (Map.Entry<String, List<String>> diff : diffs.entrySet()) {
      String path = diff.getKey();
      boolean isNewHelper =
          SourceRoot.MAIN.containsSource(path) && !solutions.texts().containsKey(path);
      if (!isNewHelper && !isEditable(path, solutions.module())) {
        throw new LockstepException(
            "%s modifies %s, which does not belong to exercise %s or to an exercise in its 'needs'."
                .formatted(name, path, exercise.id()));
      }
      String text = applyDiff(path, diff.getValue(), solutions.texts().getOrDefault(path, ""));
      patched = text.isBlank() ? patched.withoutSource(path) : patched.withSource(path, text);
    }
    return patched;
  }

  private boolean isEditable(String path, CourseModule module) {
    return exercise.ownsPath(path)
        || module.getPrerequisites(exercise).stream()
            .anyMatch(prerequisite -> prerequisite.ownsPath(path));
  }

  private String applyDiff(String path, List<String> diff, String text) {
    List<String> original = text.lines().toList();
    List<String> patched = new ArrayList<>();
    int copiedLineCount = 0;
    for (AbstractDelta<String> hunk : UnifiedDiffUtils.parseUnifiedDiff(diff).getDeltas()) {
      int hunkIndex =
          findHunkIndex(hunk.getSource(), original, copiedLineCount)
              .orElseThrow(
                  () ->
                      new LockstepException(
                          name
                              + " does not apply: the solution file "
                              + path
                              + " does not contain the lines of a hunk."));
      patched.addAll(original.subList(copiedLineCount, hunkIndex));
      patched.addAll(hunk.getTarget().getLines());
      copiedLineCount = hunkIndex + hunk.getSource().size();
    }
    patched.addAll(original.subList(copiedLineCount, original.size()));
    return String.join("\n", patched) + "\n";
  }

  /**
   * Returns the index of the match nearest to the line number in the hunk header. The diff
   * library's {@code applyFuzzy} is not used because it computes wrong offsets for later hunks.
   */
  private static Optional<Integer> findHunkIndex(
      Chunk<String> expectedChunk, List<String> lines, int fromIndex) {
    return IntStream.rangeClosed(fromIndex, lines.size() - expectedChunk.size())
        .filter(
            index ->
                lines.subList(index, index + expectedChunk.size()).equals(expectedChunk.getLines()))
        .boxed()
        .min(Comparator.comparingInt(index -> Math.abs(index - expectedChunk.getPosition())));
  }

  private static List<SolutionPatch> loadPatches(
      CourseModule module, String kindDirectory, ExerciseDefinition exercise) {
    String directory = kindDirectory + "/" + exercise.id() + "/";
    List<SolutionPatch> patches = new ArrayList<>();
    TextFiles.readTree(module.solutionsDirectory().resolve(directory), FILE_EXTENSION)
        .forEach(
            (file, bytes) ->
                patches.add(
                    parsePatch(
                        exercise,
                        CourseLayout.SOLUTIONS_DIRECTORY
                            + "/"
                            + module.name()
                            + "/"
                            + directory
                            + file,
                        TextFiles.normalize(new String(bytes, StandardCharsets.UTF_8)))));
    return patches;
  }

  private static SolutionPatch parsePatch(ExerciseDefinition exercise, String name, String text) {
    List<String> lines = text.replaceFirst("\n+$", "").lines().toList();
    List<String> preamble = new ArrayList<>();
    Map<String, List<String>> diffs = new LinkedHashMap<>();
    List<String> section = preamble;
    for (int i = 0; i < lines.size(); i++) {
      if (lines.get(i).startsWith("--- ")
          && i + 1 < lines.size()
          && lines.get(i + 1).startsWith("+++ ")) {
        section = new ArrayList<>();
        // The diff of a deleted file has its path only in the first line.
        String header = lines.get(lines.get(i + 1).startsWith("+++ /dev/null") ? i : i + 1);
        diffs.put(header.replaceFirst("^.{4}([ab]/)?([^\t]*).*", "$2").strip(), section);
      }
      section.add(lines.get(i));
    }
    preamble.removeIf(line -> line.startsWith("diff ") || line.startsWith("index "));
    List<String> caughtBy =
        preamble.stream()
            .filter(line -> line.startsWith(CAUGHT_BY_PREFIX))
            .map(line -> line.substring(CAUGHT_BY_PREFIX.length()).strip())
            .toList();
    preamble.removeIf(line -> line.startsWith(CAUGHT_BY_PREFIX));
    return new SolutionPatch(exercise, name, String.join(" ", preamble).strip(), caughtBy, diffs);
  }
}
