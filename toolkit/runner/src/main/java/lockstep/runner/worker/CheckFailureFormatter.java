package lockstep.runner.worker;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import lockstep.race.Throwables;
import lockstep.runner.compile.CompiledModule;

/** Formats a check's failure. Only stack frames of the module's own code are shown. */
record CheckFailureFormatter(CompiledModule compiledModule) {

  private static final int MAX_FRAMES = 4;
  private static final int MAX_MESSAGE_LENGTH = 20_000;
  // AssertJ quotes whole stack traces in some of its messages.
  private static final Pattern QUOTED_FRAME =
      Pattern.compile("\\s+at (?:\\S*/)?([\\w.$]+)\\.[^.(]+\\((.*)\\)");
  private static final Pattern QUOTED_OMITTED_FRAMES =
      Pattern.compile("\\s+\\.\\.\\. ?(\\d+ more|\\(\\d+ remaining lines.*)");

  String formatFailure(Throwable failure) {
    List<Throwable> chain = Throwables.getCauseChain(failure);
    String text;
    if (chain.getLast() instanceof StackOverflowError overflow) {
      text =
          "The stack overflowed. Check for infinite recursion."
              + formatFrames(overflow.getStackTrace());
    } else if (failure instanceof AssertionError) {
      text = Objects.requireNonNullElse(failure.getMessage(), "An assertion failed.");
      text += formatFrames(chain.getLast().getStackTrace());
    } else {
      text = formatCauseChain(chain);
    }
    return filterMessage(text);
  }

  /** Removes library frames that {@code message} quotes, and limits its length. */
  String filterMessage(String message) {
    String filtered = message.lines().flatMap(this::filterQuotedFrame).collect(joining("\n"));
    // Leading spaces are kept, because they align the heading of a table.
    return truncate(filtered.replaceFirst("^\n+", "").stripTrailing());
  }

  static String truncate(String text) {
    return text.length() > MAX_MESSAGE_LENGTH
        ? text.substring(0, MAX_MESSAGE_LENGTH) + " [truncated]"
        : text;
  }

  /** Formats the frames of the module's main classes, innermost first, each on a new line. */
  String formatFrames(StackTraceElement[] stack) {
    return formatFrames(stack, compiledModule::hasMainClass, MAX_FRAMES);
  }

  private static String formatFrames(
      StackTraceElement[] stack, Predicate<String> classNameFilter, int maxFrames) {
    return Throwables.findSourceLocations(
            stack, frame -> classNameFilter.test(frame.getClassName()))
        .stream()
        .distinct()
        .limit(maxFrames)
        .map(location -> "\n  at " + location)
        .collect(joining());
  }

  private String formatCauseChain(List<Throwable> chain) {
    StringBuilder text = new StringBuilder(formatSummary(chain.getFirst()));
    String frames = "";
    for (Throwable cause : chain) {
      if (text.indexOf(Objects.requireNonNullElse(cause.getMessage(), getTypeName(cause))) < 0) {
        text.append("\nCaused by ").append(formatSummary(cause));
      }
      String causeFrames = formatFrames(cause.getStackTrace());
      frames = causeFrames.isEmpty() ? frames : causeFrames;
    }
    // If the module's main code is not on any stack, the line in the test class is shown.
    return text
        + (frames.isEmpty()
            ? formatFrames(chain.getLast().getStackTrace(), compiledModule::hasClass, 1)
            : frames);
  }

  private String getTypeName(Throwable failure) {
    // Outside a race, Throwables cannot tell the module's SQLException subclasses from a driver's.
    return compiledModule.hasClass(failure.getClass().getName())
        ? failure.getClass().getSimpleName()
        : Throwables.getTypeName(failure);
  }

  private String formatSummary(Throwable failure) {
    return getTypeName(failure) + (failure.getMessage() == null ? "" : ": " + failure.getMessage());
  }

  private Stream<String> filterQuotedFrame(String line) {
    Matcher frame = QUOTED_FRAME.matcher(line);
    if (frame.matches()) {
      return compiledModule.hasMainClass(frame.group(1))
          ? Stream.of("  at " + frame.group(2))
          : Stream.empty();
    }
    return QUOTED_OMITTED_FRAMES.matcher(line).matches() ? Stream.empty() : Stream.of(line);
  }
}
