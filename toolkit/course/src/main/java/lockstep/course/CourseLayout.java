package lockstep.course;

import java.util.regex.Pattern;

/** The names of a course's files and directories. {@link SourceRoot} has those of Java sources. */
public final class CourseLayout {
  /** In a module: declares its exercises. */
  public static final String MANIFEST_FILE = "exercises.toml";

  /** In the course root and in a module: its Maven project. */
  public static final String POM_FILE = "pom.xml";

  /** In a module: the original version of each exercise file. */
  public static final String STARTERS_DIRECTORY = ".starters";

  /** In a module of a handout: an unedited copy of each test and given file. */
  public static final String ORIGINALS_DIRECTORY = ".originals";

  /** In a module: its jte templates. Ends with a slash, because it is used as a path prefix. */
  public static final String TEMPLATES_DIRECTORY = "src/main/jte/";

  /** In the course root: one directory for each module, with the module's name. */
  public static final String SOLUTIONS_DIRECTORY = "solutions";

  /** In the course root: progress, backups, caches and toolkit builds. */
  public static final String STATE_DIRECTORY = ".lockstep";

  /** In a module's solutions: overrides the points in the manifest. */
  public static final String POINTS_FILE = "points.toml";

  /** In a module's solutions: patches that must fail a check. */
  public static final String MISTAKES_DIRECTORY = "mistakes";

  /** In a module's solutions: patches that must pass every check. */
  public static final String ALTERNATIVES_DIRECTORY = "alternatives";

  /** Replaces the suffix {@code Test} in the name of an exercise's public test class. */
  public static final String HIDDEN_TEST_SUFFIX = "HiddenTest";

  private static final Pattern MODULE_NAME = Pattern.compile("module-\\d{1,6}-.+");

  private CourseLayout() {}

  /** Returns whether {@code directoryName} has the form {@code module-NN-name}. */
  public static boolean isModuleName(String directoryName) {
    return MODULE_NAME.matcher(directoryName).matches();
  }
}
