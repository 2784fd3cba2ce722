package lockstep.grader.submission;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toSet;

import java.util.Set;
import java.util.regex.Pattern;

/**
 * A submitted file that is neither a Java source nor an archive.
 *
 * @param declaredTypes the Java types that the start of its text declares
 */
record OtherFile(String path, Set<String> declaredTypes) {
  private static final Pattern DECLARATION =
      Pattern.compile("\\bpublic (?:final |abstract )?(?:class|interface|record|enum) (\\w+)");
  // Lessons, templates, patches, backups and build output quote or are named after exercise
  // classes.
  private static final String DERIVED_FILE_REGEX =
      "(?is).*(\\.(md|html|jte|sql|toml|xml|json|iml|patch|diff|log|class|ctxt|bak|orig|rej|swp|tmp)|~)";

  static OtherFile of(String path, byte[] textPrefix) {
    return new OtherFile(
        path,
        DECLARATION
            .matcher(new String(textPrefix, UTF_8))
            .results()
            .map(match -> match.group(1))
            .collect(toSet()));
  }

  boolean isDerived() {
    return path.matches(DERIVED_FILE_REGEX);
  }

  /** Returns whether the file is named after {@code simpleName} or declares that type. */
  boolean mayContainType(String simpleName) {
    return declaredTypes.contains(simpleName)
        || path.matches(
            "(?is)(.*[/_]|.* - )?"
                + Pattern.quote(simpleName)
                + "(-[\\w-]+| ?\\(\\d+\\))?(\\.[^/]*)?");
  }
}
