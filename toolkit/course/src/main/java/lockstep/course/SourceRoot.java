package lockstep.course;

/** The Java source directories of a module. Paths are relative to the module directory. */
public enum SourceRoot {
  MAIN("src/main/java/"),
  TEST("src/test/java/"),
  /** Exists only under {@code solutions/}. */
  HIDDEN("src/hidden/java/");

  private static final String SUFFIX = ".java";

  private final String directory;

  SourceRoot(String directory) {
    this.directory = directory;
  }

  public String getDirectory() {
    return directory;
  }

  public boolean containsSource(String path) {
    return path.startsWith(directory) && path.endsWith(SUFFIX);
  }

  public String toSourcePath(String className) {
    return directory + className.replace('.', '/') + SUFFIX;
  }

  public String toClassName(String path) {
    return path.substring(directory.length(), path.length() - SUFFIX.length()).replace('/', '.');
  }
}
