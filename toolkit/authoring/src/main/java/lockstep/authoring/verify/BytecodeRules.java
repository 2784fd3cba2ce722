package lockstep.authoring.verify;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import lockstep.checks.DeclaredCheck;
import lockstep.course.CourseModule;
import lockstep.course.ExerciseDefinition;
import lockstep.course.ExerciseFile;
import lockstep.course.ExerciseStep;
import lockstep.course.SourceRoot;
import lockstep.runner.compile.BuildResult;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AnnotationNode;
import org.objectweb.asm.tree.ClassNode;

/** Validation rules that inspect the class files of an exercise without running them. */
record BytecodeRules(CourseModule module, ExerciseDefinition exercise, BuildResult.Success build) {

  /**
   * Reports non-private compile-time constants. The compiler inlines them into given code, which
   * would then keep the value from the starter.
   */
  List<String> findExposedConstants(String variantName) {
    List<String> problems = new ArrayList<>();
    for (Map.Entry<String, byte[]> file : build.compiledModule().mainClasses().entrySet()) {
      String topLevelClassName =
          file.getKey().replaceFirst("(\\$.*)?\\.class$", "").replace('/', '.');
      if (exercise.files().stream()
          .map(ExerciseFile::getClassName)
          .anyMatch(topLevelClassName::equals)) {
        parseClass(file.getValue()).fields.stream()
            .filter(field -> field.value != null && (field.access & Opcodes.ACC_PRIVATE) == 0)
            .map(
                field ->
                    "The %s of %s has the constant %s, which must be private."
                        .formatted(variantName, topLevelClassName, field.name))
            .forEach(problems::add);
      }
    }
    return problems;
  }

  List<String> validateChecks() {
    List<String> problems = new ArrayList<>();
    Set<String> checkNames = new HashSet<>();
    for (String testClassName : exercise.getTestClassNames()) {
      problems.addAll(findUnlistedTests(testClassName));
      Set<String> methodNames = new HashSet<>();
      for (DeclaredCheck check : getDeclaredChecks(testClassName)) {
        if (check.step() < 1 || check.step() > exercise.steps().size()) {
          problems.add(
              "The check '%s' is in step %d, which exercises.toml does not define."
                  .formatted(check.name(), check.step()));
        }
        if (!checkNames.add(check.name()) || !methodNames.add(check.method())) {
          problems.add(
              "The check '"
                  + check.name()
                  + "' has the same name or method name as another check.");
        }
      }
    }
    for (ExerciseStep step : exercise.steps()) {
      if (getDeclaredChecks(exercise.testClassName()).stream()
          .noneMatch(check -> check.step() == step.number())) {
        problems.add(
            "Step " + step.number() + " has no check in " + exercise.testClassName() + ".");
      }
    }
    return problems;
  }

  List<String> validateNeeds() {
    List<String> problems = new ArrayList<>();
    List<ExerciseDefinition> prerequisites = module.getPrerequisites(exercise);
    for (ExerciseDefinition other :
        module.exercises().subList(0, module.exercises().indexOf(exercise))) {
      boolean isReferenced =
          build.dependencies().entrySet().stream()
              .filter(source -> exercise.ownsPath(source.getKey()))
              .anyMatch(source -> source.getValue().stream().anyMatch(other::ownsPath));
      if (isReferenced && !prerequisites.contains(other)) {
        problems.add("The solution uses the code of " + other.id() + ", so 'needs' must list it.");
      }
      if (exercise.prerequisiteIds().contains(other.id()) && !dependsOn(other)) {
        problems.add(
            "'needs' lists "
                + other.id()
                + ", but neither the solution nor the checks use its code.");
      }
    }
    return problems;
  }

  /**
   * Returns whether the code or tests of the exercise reference {@code other}, even transitively.
   */
  boolean dependsOn(ExerciseDefinition other) {
    List<String> rootPaths = new ArrayList<>(exercise.getPaths());
    rootPaths.add(SourceRoot.TEST.toSourcePath(exercise.testClassName()));
    exercise.hiddenTestClassName().map(SourceRoot.HIDDEN::toSourcePath).ifPresent(rootPaths::add);
    return build.findTransitiveDependencies(rootPaths).stream().anyMatch(other::ownsPath);
  }

  /**
   * Reports tests that Maven would run but the runner would not, which makes their results differ.
   */
  private List<String> findUnlistedTests(String testClassName) {
    List<String> problems = new ArrayList<>();
    ClassNode type = parseClass(build.compiledModule().getTestClassFile(testClassName));
    if (!hasAnnotation(type.visibleAnnotations, "Llockstep/checks/Exercise;")) {
      problems.add(testClassName + " is not annotated with @Exercise.");
    }
    type.methods.stream()
        .filter(
            method ->
                hasAnnotation(method.visibleAnnotations, "Lorg/junit/.*Test(Factory|Template)?;"))
        .forEach(
            method ->
                problems.add(
                    testClassName + "." + method.name + " must be annotated with @Check."));
    build
        .compiledModule()
        .testClasses()
        .forEach(
            (name, bytes) -> {
              boolean isNestedOrSuperclass =
                  name.startsWith(type.name + "$") || name.equals(type.superName + ".class");
              if (isNestedOrSuperclass && !DeclaredCheck.readAll(bytes).isEmpty()) {
                problems.add(
                    testClassName
                        + " must declare its checks itself, but some are in "
                        + name
                        + ".");
              }
            });
    return problems;
  }

  private List<DeclaredCheck> getDeclaredChecks(String testClassName) {
    return DeclaredCheck.readAll(build.compiledModule().getTestClassFile(testClassName));
  }

  private static boolean hasAnnotation(
      @Nullable List<AnnotationNode> annotations, String descriptorPattern) {
    return annotations != null
        && annotations.stream().anyMatch(annotation -> annotation.desc.matches(descriptorPattern));
  }

  private static ClassNode parseClass(byte[] classFile) {
    ClassNode type = new ClassNode();
    new ClassReader(classFile).accept(type, ClassReader.SKIP_CODE);
    return type;
  }
}
