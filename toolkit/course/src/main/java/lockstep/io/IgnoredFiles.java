package lockstep.io;

import java.util.regex.Pattern;

/** Identifies files that operating systems, editors and build tools create. */
public final class IgnoredFiles {
  // ".." is not matched, so that the grader can reject an archive entry that contains it.
  private static final Pattern METADATA =
      Pattern.compile("(?s)\\.(?!\\.$).*|__MACOSX|Thumbs\\.db|desktop\\.ini");
  // Vim creates "4913" to test whether a directory is writable. IntelliJ appends "___jb_tmp___".
  private static final Pattern TEMPORARY =
      Pattern.compile("#.*|.*(~|___|\\.(bak|orig|rej|swp|tmp|class))|4913");
  private static final Pattern BUILD_OUTPUT =
      Pattern.compile("(\\.git|\\.lockstep|(.*/)?target|(.*/)?\\.DS_Store)(/.*)?");

  private IgnoredFiles() {}

  /** Returns whether {@code fileName} is a dot file or the metadata of a file manager. */
  public static boolean isMetadata(String fileName) {
    return METADATA.matcher(fileName).matches();
  }

  /** Returns whether {@code fileName} is metadata, a temporary file, a backup or a class file. */
  public static boolean isIgnored(String fileName) {
    return isMetadata(fileName) || TEMPORARY.matcher(fileName).matches();
  }

  /**
   * Returns whether a file results from building, browsing or publishing a copy of the course.
   *
   * @param relativePath relative to the course root, with forward slashes
   */
  public static boolean isBuildOutput(String relativePath) {
    return BUILD_OUTPUT.matcher(relativePath).matches();
  }
}
