package lockstep.course.selection;

import java.util.List;
import lockstep.course.ModuleSources;

/**
 * The sources of one submission that are selected for grading.
 *
 * @param repairs a message for each packaging error that was corrected and each file that was
 *     replaced
 * @param editedGivenFiles the submitted paths of given classes that the student edited
 */
public record PreparedSubmission(
    List<SubmittedSource> sources, List<String> repairs, List<String> editedGivenFiles) {

  /**
   * An exercise file or a helper class.
   *
   * @param path the path relative to the module directory
   * @param origin the path in the submission
   * @param sha256 the hash of the submitted bytes
   */
  public record SubmittedSource(
      String module, String path, String origin, String sha256, String text) {}

  public List<SubmittedSource> getModuleSources(String module) {
    return sources.stream().filter(source -> source.module().equals(module)).toList();
  }

  /** Returns {@code starters} with the student's files added or substituted. */
  public ModuleSources applyTo(ModuleSources starters) {
    ModuleSources result = starters;
    for (SubmittedSource source : getModuleSources(starters.module().name())) {
      result = result.withSource(source.path(), source.text());
    }
    return result;
  }
}
