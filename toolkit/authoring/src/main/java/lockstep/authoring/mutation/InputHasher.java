package lockstep.authoring.mutation;

import static java.util.stream.Collectors.joining;

import com.sun.source.tree.MethodTree;
import com.sun.source.tree.VariableTree;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import javax.lang.model.element.Modifier;
import lockstep.checks.DeclaredCheck;
import lockstep.course.CourseLayout;
import lockstep.course.ExerciseDefinition;
import lockstep.course.JavaTokenizer;
import lockstep.course.ModuleSources;
import lockstep.course.SourceRoot;
import lockstep.course.SyntaxTree.Member;
import lockstep.io.Sha256;
import lockstep.runner.compile.BuildResult;
import lockstep.runner.process.ToolkitClassPath;

/**
 * Hashes the inputs of each check, ignoring comments and layout. Of its test class, a check's hash
 * covers only the members that the check uses, so adding a check invalidates no cached kill.
 */
final class InputHasher {
  // The launcher's checksum depends only on content, so it also survives a rebuild.
  private static final String TOOLKIT_VERSION =
      System.getProperty("lockstep.toolkit", ToolkitClassPath.computeVersion());

  private final ExerciseDefinition exercise;
  private final ModuleSources sources;
  private final BuildResult.Success build;

  InputHasher(ExerciseDefinition exercise, ModuleSources sources, BuildResult.Success build) {
    this.exercise = exercise;
    this.sources = sources;
    this.build = build;
  }

  /** Hashes the solution and the code that it uses. */
  String hashSolution() {
    return hashFiles(build.findTransitiveDependencies(sources.getPaths(exercise)));
  }

  /** Returns the checks of {@code testClassName} with their fingerprints. */
  List<ExerciseCheck> readChecks(String testClassName) {
    boolean hidden = !testClassName.equals(exercise.testClassName());
    String path = (hidden ? SourceRoot.HIDDEN : SourceRoot.TEST).toSourcePath(testClassName);
    Set<String> dependencies = new HashSet<>(build.findTransitiveDependencies(List.of(path)));
    dependencies.remove(path);
    String sharedHash =
        Sha256.hash(
            hashSolution()
                + hashFiles(dependencies)
                + sources.resources()
                + sources.getTextsUnder(CourseLayout.TEMPLATES_DIRECTORY));
    ParsedSource test = new ParsedSource(sources.texts().getOrDefault(path, ""));
    return DeclaredCheck.readAll(build.compiledModule().getTestClassFile(testClassName)).stream()
        .map(
            check ->
                new ExerciseCheck(
                    testClassName,
                    hidden,
                    check,
                    Sha256.hash(sharedHash + collectUsedCode(test, check.method()))))
        .toList();
  }

  static String hashTokens(String source) {
    return Sha256.hash(String.join(" ", JavaTokenizer.tokenize(source)));
  }

  private String hashFiles(Collection<String> paths) {
    return Sha256.hash(
        TOOLKIT_VERSION
            + build.compiledModule().libraries().stream()
                .map(jar -> String.valueOf(jar.getFileName()))
                .collect(joining())
            + paths.stream()
                .sorted()
                .map(path -> hashTokens(sources.texts().getOrDefault(path, "")))
                .collect(joining()));
  }

  /** Returns the tokens of the members that {@code method} can reach, matched by name. */
  private static List<String> collectUsedCode(ParsedSource test, String method) {
    List<String> tokens = new ArrayList<>(List.of(method));
    List<Member> remaining = new ArrayList<>(test.getMembers());
    String testClass = test.getClassName();
    while (true) {
      Set<String> names = Set.copyOf(tokens);
      List<Member> used =
          remaining.stream()
              .filter(
                  member ->
                      names.contains(member.name())
                          || (member.className().equals(testClass)
                              ? runsImplicitly(member)
                              : names.contains(member.className())))
              .toList();
      if (used.isEmpty()) {
        return tokens;
      }
      remaining.removeAll(used);
      used.forEach(member -> tokens.addAll(JavaTokenizer.tokenize(test.getText(member.tree()))));
    }
  }

  /** Returns whether it is a constructor, an initializer, an instance field or a JUnit callback. */
  private static boolean runsImplicitly(Member member) {
    return switch (member.tree()) {
      case MethodTree method ->
          method.getReturnType() == null
              || method.getModifiers().getAnnotations().stream()
                  .anyMatch(
                      annotation -> annotation.toString().matches("(?s)@[\\w.]*(Before|After).*"));
      case VariableTree field ->
          !field.getModifiers().getFlags().contains(Modifier.STATIC)
              || !field.getModifiers().getAnnotations().isEmpty();
      default -> true;
    };
  }
}
