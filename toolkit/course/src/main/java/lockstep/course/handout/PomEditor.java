package lockstep.course.handout;

import java.util.Collection;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import lockstep.io.LockstepException;

/** Edits a pom.xml as text, which preserves its formatting and comments. */
public final class PomEditor {
  private static final Pattern COURSE_MODULE =
      Pattern.compile("\\s*<module>(module-[^<]*)</module>");
  private static final Pattern END_OF_MODULES = Pattern.compile("\\s*</modules>");
  private static final Pattern SOLUTIONS_PROFILE =
      Pattern.compile("(?s)\\s*(<!--[^>]*-->\\s*)?<profile>\\s*<id>solutions</id>.*?</profile>");

  private PomEditor() {}

  /**
   * Replaces the course modules with {@code modules}. A module goes into the profile that has its
   * name, if there is one, so that Maven does not download its libraries before it is started. The
   * first module is always built, because {@code mvn test} would otherwise pass without a check.
   */
  public static String withModules(String pom, Collection<String> modules) {
    String result = withoutModules(pom);
    List<String> sortedModules = modules.stream().distinct().sorted().toList();
    for (String module : sortedModules) {
      int profileIndex =
          module.equals(sortedModules.getFirst()) ? -1 : result.indexOf("<id>" + module + "</id>");
      int index = findEndOfModules(result, Math.max(profileIndex, 0));
      result =
          result.substring(0, index)
              + (profileIndex < 0 ? "\n    " : "\n        ")
              + "<module>%s</module>".formatted(module)
              + result.substring(index);
    }
    return result;
  }

  /** Adds {@code module} to the first {@code <modules>} element, and leaves profiles unchanged. */
  public static String withModule(String pom, String module) {
    int index = pom.indexOf('>', findEndOfModules(pom, 0)) + 1;
    String head = pom.substring(0, index);
    Stream<String> listedModules =
        COURSE_MODULE.matcher(head).results().map(match -> match.group(1));
    return withModules(head, Stream.concat(listedModules, Stream.of(module)).toList())
        + pom.substring(index);
  }

  private static int findEndOfModules(String pom, int fromIndex) {
    Matcher end = END_OF_MODULES.matcher(pom);
    if (!end.find(fromIndex)) {
      throw new LockstepException("A pom.xml of the course has no <modules> element.");
    }
    return end.start();
  }

  static String withoutModules(String pom) {
    return COURSE_MODULE.matcher(pom).replaceAll("");
  }

  /** Removes the {@code solutions} profile and the comment before it. */
  public static String withoutSolutions(String pom) {
    return SOLUTIONS_PROFILE.matcher(pom).replaceAll("");
  }
}
