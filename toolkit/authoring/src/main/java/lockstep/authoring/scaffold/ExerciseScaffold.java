package lockstep.authoring.scaffold;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import javax.lang.model.SourceVersion;
import lockstep.authoring.handout.ExerciseManifestWriter;
import lockstep.authoring.template.TextTemplate;
import lockstep.course.Course;
import lockstep.course.CourseLayout;
import lockstep.course.CourseModule;
import lockstep.course.backup.ChangeSet;
import lockstep.course.handout.PomEditor;
import lockstep.io.LockstepException;
import lockstep.io.TextFiles;

/** The files of a new exercise: a small, complete example that the author then rewrites. */
public final class ExerciseScaffold {
  private final Path root;
  private final String module;
  private final ExerciseKind kind;
  private final Map<String, String> templateValues = new HashMap<>();
  private final ChangeSet changes = new ChangeSet();

  private ExerciseScaffold(
      Path root,
      String module,
      String id,
      String javaPackage,
      String className,
      ExerciseKind kind) {
    if (!className.matches("[A-Z][A-Za-z0-9]*")) {
      throw new LockstepException(
          "'" + className + "' is not a valid class name. Example: SeatBooking.");
    }
    this.root = root;
    this.module = module;
    this.kind = kind;
    templateValues.put("module", module);
    templateValues.put("id", id);
    templateValues.put("package", javaPackage);
    templateValues.put("packagePath", javaPackage.replace('.', '/'));
    templateValues.put("class", className);
  }

  /**
   * Creates a scaffold that appends an exercise to {@code module}.
   *
   * @throws LockstepException if {@code className} is invalid or one of the files already exists
   */
  public static ExerciseScaffold forNewExercise(
      Course course, CourseModule module, String className, String title, ExerciseKind kind)
      throws IOException {
    int lastExerciseNumber =
        module.exercises().stream()
            .mapToInt(exercise -> Integer.parseInt(exercise.id().split("\\.", -1)[1]))
            .max()
            .orElse(0);
    String javaPackage = module.exercises().getLast().testClassName().replaceFirst("\\.[^.]*$", "");
    ExerciseScaffold scaffold =
        new ExerciseScaffold(
            course.root(),
            module.name(),
            module.number() + "." + (lastExerciseNumber + 1),
            javaPackage,
            className,
            kind);
    scaffold.addExercise(
        TextFiles.read(module.directory().resolve(CourseLayout.MANIFEST_FILE)), title);
    return scaffold;
  }

  /**
   * Creates a scaffold that appends a module with one exercise to {@code course}.
   *
   * @param name the module name without its number, such as "audit-log"
   * @throws LockstepException if {@code name} or {@code className} is invalid
   */
  public static ExerciseScaffold forNewModule(
      Course course, String name, String className, String title, ExerciseKind kind)
      throws IOException {
    String javaPackage = "course." + name.replace("-", "");
    if (!name.matches("[a-z][a-z0-9]*(-[a-z0-9]+)*") || !SourceVersion.isName(javaPackage)) {
      throw new LockstepException(
          "'%s' is not a valid module name. Use lower-case words and hyphens, such as audit-log."
              .formatted(name));
    }
    int number = course.modules().getLast().number() + 1;
    String moduleDirectory = "module-%02d-%s".formatted(number, name);
    ExerciseScaffold scaffold =
        new ExerciseScaffold(
            course.root(), moduleDirectory, number + ".1", javaPackage, className, kind);
    scaffold.addModule(title);
    scaffold.addExercise(
        "title = " + ExerciseManifestWriter.quoteString(title) + "\n", toTitle(className));
    return scaffold;
  }

  /**
   * Converts a class or module name to a title: "SeatBooking" and "seat-booking" become "Seat
   * booking".
   */
  public static String toTitle(String name) {
    String words = name.replaceAll("(?<=[a-z])(?=[A-Z])|-", " ").toLowerCase(Locale.ROOT);
    return words.isEmpty() ? "" : Character.toUpperCase(words.charAt(0)) + words.substring(1);
  }

  public String getExerciseId() {
    return Objects.requireNonNull(templateValues.get("id"));
  }

  public ChangeSet getChanges() {
    return changes;
  }

  private void addModule(String title) throws IOException {
    templateValues.put("title", title);
    addFile("{{module}}/pom.xml", "module.xml");
    addFile("{{module}}/.mvn/maven.config", "maven.config");
    addFile("{{module}}/README.md", "lesson.md");
    addFile("{{module}}/src/main/java/{{packagePath}}/package-info.java", "package-info.txt");
    addFile("{{module}}/src/main/resources/{{packagePath}}/schema.sql", "schema.sql");
    addFile("solutions/{{module}}/pom.xml", "solutions.xml");
    addFile("solutions/{{module}}/README.md", "notes.md");
    for (Path pom : List.of(root.resolve("pom.xml"), root.resolve("solutions/pom.xml"))) {
      changes.write(pom, PomEditor.withModule(TextFiles.read(pom), module));
    }
  }

  private void addExercise(String manifest, String title) throws IOException {
    templateValues.put("quotedTitle", ExerciseManifestWriter.quoteString(title));
    String source = "/java/{{packagePath}}/{{class}}";
    addFile("{{module}}/src/main" + source + ".java", kind.getTemplate("starter.txt"));
    addFile("{{module}}/.starters/src/main" + source + ".java", kind.getTemplate("starter.txt"));
    addFile("{{module}}/src/test" + source + "Test.java", kind.getTemplate("test.txt"));
    addFile("solutions/{{module}}/src/main" + source + ".java", kind.getTemplate("solution.txt"));
    addFile(
        "solutions/{{module}}/src/hidden" + source + "HiddenTest.java",
        kind.getTemplate("hidden.txt"));
    if (kind == ExerciseKind.RACE_TEST) {
      addFile("{{module}}/src/main" + source + "Service.java", kind.getTemplate("interface.txt"));
    }
    for (String patch : kind.getMistakePatches()) {
      addFile("solutions/{{module}}/mistakes/{{id}}/" + patch, kind.getTemplate(patch));
    }
    String alternative = "reversed-comparison.patch";
    addFile(
        "solutions/{{module}}/alternatives/{{id}}/" + alternative, kind.getTemplate(alternative));
    changes.write(
        root.resolve(module).resolve(CourseLayout.MANIFEST_FILE),
        manifest.stripTrailing()
            + "\n\n"
            + TextTemplate.render(
                ExerciseScaffold.class, kind.getTemplate("exercise.toml"), templateValues));
  }

  private void addFile(String pathTemplate, String templateName) throws IOException {
    String path = TextTemplate.render(pathTemplate, templateValues);
    if (Files.exists(root.resolve(path))) {
      throw new LockstepException(path + " already exists. Choose another name.");
    }
    changes.write(
        root.resolve(path),
        TextTemplate.render(ExerciseScaffold.class, templateName, templateValues));
  }
}
