package lockstep.course;

import static lockstep.course.CourseLayout.HIDDEN_TEST_SUFFIX;
import static lockstep.course.CourseLayout.MANIFEST_FILE;
import static lockstep.course.CourseLayout.POINTS_FILE;
import static lockstep.course.CourseLayout.SOLUTIONS_DIRECTORY;
import static lockstep.course.CourseLayout.STARTERS_DIRECTORY;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import lockstep.io.LockstepException;

/**
 * Parses a module's {@code exercises.toml}, and applies its {@code points.toml} if there is one.
 */
public final class ManifestParser {
  private static final Pattern SOURCE_PATH =
      Pattern.compile("src/main/java(/[\\p{L}\\w]+)+\\.java");
  private static final Pattern DIRECTORY_PATH = Pattern.compile("src/main/java(/[\\p{L}\\w]+)+/");

  private static final List<String> API_RULE_SETS = List.of("jpa", "spring-transactions");
  private static final Pattern API_NAME =
      Pattern.compile("([\\w$]+\\.)+(\\*|\\*Throwable|[A-Z][\\w$]*(#([\\w$]+|<init>))?)");

  private final Path directory;
  private final String name;
  private final int number;
  private final Path solutionsDirectory;
  private final Optional<TomlTable> pointOverrides;
  private final List<ExerciseDefinition> exercises = new ArrayList<>();
  private final Map<String, String> exerciseIdByPath = new HashMap<>();

  private ManifestParser(Path directory) {
    this.directory = directory;
    name = directory.getFileName().toString();
    number = Integer.parseInt(name.split("-", -1)[1]);
    solutionsDirectory = directory.resolveSibling(SOLUTIONS_DIRECTORY).resolve(name);
    String pointsPath = SOLUTIONS_DIRECTORY + "/" + name + "/" + POINTS_FILE;
    pointOverrides =
        Optional.of(solutionsDirectory.resolve(POINTS_FILE))
            .filter(Files::exists)
            .map(file -> TomlTable.read(file, pointsPath));
  }

  /**
   * Parses the module in {@code moduleDirectory}.
   *
   * @throws LockstepException if the directory is not named {@code module-NN-name}, or if a file is
   *     missing or invalid
   */
  public static CourseModule parse(Path moduleDirectory) {
    if (!CourseLayout.isModuleName(String.valueOf(moduleDirectory.getFileName()))) {
      throw new LockstepException(
          "The module directory "
              + moduleDirectory
              + " must have a name of the form module-NN-name.");
    }
    return new ManifestParser(moduleDirectory).parseModule();
  }

  /** Returns false for a removed module, of which git leaves only the ignored build output. */
  static boolean isModule(Path directory) {
    return CourseLayout.isModuleName(directory.getFileName().toString())
        && (Files.exists(directory.resolve(MANIFEST_FILE))
            || Files.exists(directory.resolve(STARTERS_DIRECTORY)));
  }

  private CourseModule parseModule() {
    TomlTable module = TomlTable.read(directory.resolve(MANIFEST_FILE), name + "/" + MANIFEST_FILE);
    module.rejectUnknownKeys("title", "application", "allowed_api", "exercise");
    for (TomlTable exercise : module.getTables("exercise")) {
      exercises.add(parseExercise(exercise));
    }
    if (exercises.isEmpty()) {
      throw module.createError("there is no [[exercise]]");
    }
    pointOverrides.ifPresent(this::requireKnownIds);
    return new CourseModule(
        name,
        number,
        module.getString("title"),
        directory,
        solutionsDirectory,
        module.findString("application"),
        parseAllowedApi(module),
        List.copyOf(exercises));
  }

  private static List<String> parseAllowedApi(TomlTable module) {
    List<String> entries = module.getStrings("allowed_api");
    for (String entry : entries) {
      if (!API_RULE_SETS.contains(entry) && !API_NAME.matcher(entry).matches()) {
        throw module.createError(
            "'%s' in 'allowed_api' must be a rule set (%s), a type (org.example.Type), a member (org.example.Type#method) or a package (org.example.*)"
                .formatted(entry, String.join(", ", API_RULE_SETS)));
      }
    }
    return entries;
  }

  private ExerciseDefinition parseExercise(TomlTable table) {
    table.rejectUnknownKeys(
        "id",
        "title",
        "files",
        "directory",
        "test",
        "needs",
        "answer_is_a_schedule",
        "explanation",
        "step");
    String id = table.getString("id");
    if (!id.matches(number + "\\.\\d+")) {
      throw table.createError(
          "the id must be the module's number, a dot and a number: " + number + ".1");
    }
    if (isDeclared(id)) {
      throw table.createError("two exercises have this id");
    }
    for (String prerequisiteId : table.getStrings("needs")) {
      if (!isDeclared(prerequisiteId)) {
        throw table.createError(
            "it needs '" + prerequisiteId + "', which is not an earlier exercise of this module");
      }
    }
    String test = table.getString("test");
    return new ExerciseDefinition(
        id,
        name,
        table.getString("title"),
        parseFiles(id, table),
        table.findString("directory").map(path -> parseDirectory(path, id, table)),
        test,
        Optional.of(test.replaceFirst("(Test)?$", HIDDEN_TEST_SUFFIX))
            .filter(
                hidden ->
                    Files.exists(
                        solutionsDirectory.resolve(SourceRoot.HIDDEN.toSourcePath(hidden)))),
        table.getStrings("needs"),
        table.getBoolean("answer_is_a_schedule"),
        table.findString("explanation").map(text -> text.stripTrailing().stripIndent()),
        parseSteps(id, table));
  }

  private List<ExerciseFile> parseFiles(String id, TomlTable table) {
    List<ExerciseFile> files = new ArrayList<>();
    for (String path : table.getStrings("files")) {
      if (!SOURCE_PATH.matcher(path).matches()) {
        throw table.createError(
            "'" + path + "' is not a Java file under " + SourceRoot.MAIN.getDirectory());
      }
      exercises.stream()
          .filter(other -> other.ownsPath(path))
          .forEach(other -> exerciseIdByPath.put(path, other.id()));
      String ownerId = exerciseIdByPath.put(path, id);
      if (ownerId != null) {
        throw table.createError(path + " already belongs to exercise " + ownerId);
      }
      files.add(ExerciseFile.of(path, directory, solutionsDirectory));
    }
    if (files.isEmpty()) {
      throw table.createError("'files' must name at least one file");
    }
    return List.copyOf(files);
  }

  /** Each directory contains a file of its exercise, so no two directories can overlap. */
  private ExerciseDirectory parseDirectory(String path, String id, TomlTable table) {
    ExerciseDirectory owned =
        new ExerciseDirectory(
            path.endsWith("/") ? path : path + "/", directory, solutionsDirectory);
    if (!DIRECTORY_PATH.matcher(owned.path()).matches()
        || table.getStrings("files").stream().noneMatch(owned::containsSource)) {
      throw table.createError(
          "'directory' must be a package under %s that contains one of the 'files', but is '%s'"
              .formatted(SourceRoot.MAIN.getDirectory(), path));
    }
    exerciseIdByPath.forEach(
        (filePath, ownerId) -> {
          if (!ownerId.equals(id) && owned.containsSource(filePath)) {
            throw table.createError(
                "'directory' contains " + filePath + ", which belongs to exercise " + ownerId);
          }
        });
    return owned;
  }

  private List<ExerciseStep> parseSteps(String id, TomlTable exercise) {
    List<TomlTable> tables = exercise.getTables("step");
    if (tables.isEmpty()) {
      throw exercise.createError("there is no [[exercise.step]]");
    }
    Optional<TomlTable> overrides = pointOverrides.filter(points -> points.hasKey(id));
    if (overrides.isPresent() && overrides.get().getInts(id).size() != tables.size()) {
      throw overrides
          .get()
          .createError(id + " needs one number for each of its " + tables.size() + " steps");
    }
    List<ExerciseStep> steps = new ArrayList<>();
    for (TomlTable table : tables) {
      table.rejectUnknownKeys("title", "points", "hints");
      int points =
          overrides.isPresent()
              ? overrides.get().getInts(id).get(steps.size())
              : table.getInt("points");
      if (points < 0) {
        throw overrides.orElse(table).createError("the points of " + id + " cannot be negative");
      }
      steps.add(
          new ExerciseStep(
              steps.size() + 1, table.getString("title"), points, table.getStrings("hints")));
    }
    return List.copyOf(steps);
  }

  private void requireKnownIds(TomlTable points) {
    for (String id : points.getKeys()) {
      if (!isDeclared(id)) {
        throw points.createError(
            "'%s' is not an exercise of this module. Write each id in quotes: \"%s\" = [4, 2]"
                .formatted(id, exercises.getFirst().id()));
      }
    }
  }

  private boolean isDeclared(String id) {
    return exercises.stream().anyMatch(exercise -> exercise.id().equals(id));
  }
}
