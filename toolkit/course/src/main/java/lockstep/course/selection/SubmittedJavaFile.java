package lockstep.course.selection;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import lockstep.course.JavaTokenizer;
import lockstep.io.Sha256;
import lockstep.io.TextFiles;
import org.jspecify.annotations.Nullable;

/**
 * A submitted source file, identified by the package and types that it declares. It need not
 * compile.
 *
 * @param origin the path in the submission
 * @param packageName an empty string for the unnamed package
 * @param types the top-level type names, starting with the one that determines the file name
 * @param encoding a description of the encoding; null for UTF-8 without a byte order mark
 */
public record SubmittedJavaFile(
    String origin,
    String sha256,
    String text,
    String packageName,
    List<String> types,
    @Nullable String encoding) {
  private static final Set<String> TYPE_KEYWORDS = Set.of("class", "interface", "enum", "record");
  private static final List<List<String>> TEST_IMPORTS =
      List.of(
          JavaTokenizer.tokenize("import org.junit."),
          JavaTokenizer.tokenize("import lockstep.checks."));
  private static final Pattern IDENTIFIER =
      Pattern.compile("\\p{javaJavaIdentifierStart}\\p{javaJavaIdentifierPart}{0,199}");
  // The prefixes that Canvas, Moodle, Blackboard and Brightspace add to a file name.
  private static final String PLATFORM_PREFIX_REGEX =
      "^(.*(_\\d+_\\d+_|_assignsubmission_file_|_\\d{4}(-\\d\\d){5}_)|\\d+-\\d+ ?- .*20\\d\\d.*? - )";
  private static final Pattern TEXT_BLOCK = Pattern.compile("(?s)\"\"\"\\h*\n.*?\"\"\"");

  public static SubmittedJavaFile of(String origin, byte[] bytes, Charset charset) {
    String decodedText = new String(bytes, charset);
    String text = TextFiles.normalize(decodedText);
    String encoding = decodedText.equals(new String(bytes, UTF_8)) ? null : charset.name();
    List<String> tokens = getTopLevelTokens(text);
    String packageName =
        tokens.size() > 1 && tokens.contains("package") ? parsePackageName(tokens) : "";
    return new SubmittedJavaFile(
        origin,
        Sha256.hash(bytes),
        text,
        packageName,
        parseTypeNames(tokens, parseFileStem(origin)),
        encoding == null && decodedText.startsWith("\uFEFF")
            ? "UTF-8 with a byte order mark"
            : encoding);
  }

  String getSimpleName() {
    return types.getFirst();
  }

  String getClassName() {
    return packageName.isEmpty() ? getSimpleName() : packageName + "." + getSimpleName();
  }

  /** Returns the class name in the file name, without a platform prefix or a browser suffix. */
  String getFileStem() {
    return parseFileStem(origin);
  }

  boolean isTest() {
    List<String> tokens = getTopLevelTokens(text);
    return origin.matches("(?s).*src/(test|hidden)/.*")
        || TEST_IMPORTS.stream()
            .anyMatch(prefix -> Collections.indexOfSubList(tokens, prefix) >= 0);
  }

  boolean mentionsType(String type) {
    return text.contains(type)
        && Pattern.compile("\\b" + Pattern.quote(type) + "\\b").matcher(text).find();
  }

  /** Returns a copy in {@code targetPackage}, with unchanged line numbers. */
  SubmittedJavaFile withPackage(String targetPackage) {
    String declaration = "package " + targetPackage + ";";
    String movedText =
        packageName.isEmpty()
            ? declaration + " " + text
            : text.replaceFirst(
                "\\bpackage\\s+" + Pattern.quote(packageName) + "\\s*;",
                Matcher.quoteReplacement(declaration));
    return new SubmittedJavaFile(origin, sha256, movedText, targetPackage, types, encoding);
  }

  /** Returns a copy whose imports and qualified names of moved classes use {@code newPackage}. */
  SubmittedJavaFile withUpdatedReferences(
      String oldPackage, String newPackage, Predicate<String> hasMoved) {
    String updatedText =
        Pattern.compile("(?<![\\w.])" + Pattern.quote(oldPackage) + "\\.(\\*|" + IDENTIFIER + ")")
            .matcher(text)
            .replaceAll(
                reference ->
                    Matcher.quoteReplacement(
                        hasMoved.test(reference.group(1))
                            ? newPackage + "." + reference.group(1)
                            : reference.group()));
    return new SubmittedJavaFile(origin, sha256, updatedText, packageName, types, encoding);
  }

  SubmittedJavaFile withTypeNamedAfterFile() {
    return new SubmittedJavaFile(
        origin, sha256, text, packageName, List.of(getFileStem()), encoding);
  }

  private static String parseFileStem(String origin) {
    String file = origin.substring(origin.lastIndexOf('/') + 1);
    Matcher name = IDENTIFIER.matcher(file.replaceFirst(PLATFORM_PREFIX_REGEX, ""));
    return name.lookingAt() ? name.group() : "Unnamed";
  }

  private static String parsePackageName(List<String> tokens) {
    StringBuilder name = new StringBuilder();
    for (int i = tokens.indexOf("package") + 1;
        i < tokens.size() && IDENTIFIER.matcher(tokens.get(i)).matches();
        i += 2) {
      name.append(name.isEmpty() ? "" : ".").append(tokens.get(i));
      if (i + 1 == tokens.size() || !tokens.get(i + 1).equals(".")) {
        break;
      }
    }
    return name.toString();
  }

  private static List<String> parseTypeNames(List<String> tokens, String fileStem) {
    List<String> types = new ArrayList<>();
    String primaryType = null;
    boolean isPublic = false;
    for (int i = 0; i < tokens.size() - 1; i++) {
      isPublic |= tokens.get(i).equals("public");
      if (TYPE_KEYWORDS.contains(tokens.get(i))
          && IDENTIFIER.matcher(tokens.get(i + 1)).matches()) {
        types.add(tokens.get(i + 1));
        primaryType = isPublic && primaryType == null ? tokens.get(i + 1) : primaryType;
        isPublic = false;
      }
    }
    // After an extra closing brace, nested types appear top-level, so prefer the file name.
    primaryType = types.isEmpty() || types.contains(fileStem) ? fileStem : primaryType;
    if (primaryType != null) {
      types.remove(primaryType);
      types.addFirst(primaryType);
    }
    return List.copyOf(types);
  }

  /** Returns the tokens outside comments, text blocks and braces. */
  private static List<String> getTopLevelTokens(String text) {
    List<String> tokens = new ArrayList<>();
    int depth = 0;
    for (String token : JavaTokenizer.tokenize(TEXT_BLOCK.matcher(text).replaceAll(""))) {
      depth += token.equals("{") ? 1 : token.equals("}") ? -1 : 0;
      if (depth == 0) {
        tokens.add(token);
      }
    }
    return tokens;
  }
}
