package lockstep.grader.gradebook;

import java.text.Normalizer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/**
 * Compares student ids and names, ignoring the formatting differences of platforms and
 * spreadsheets.
 */
public final class IdentityNormalizer {
  private IdentityNormalizer() {}

  /** Removes case, digit grouping, zero decimals and leading zeros, which spreadsheets change. */
  public static String normalizeId(String id) {
    String text =
        Normalizer.normalize(id, Normalizer.Form.NFC)
            .strip()
            .replaceFirst("^['#]", "")
            .replaceFirst("^=\"(.*)\"$", "$1");
    if (text.matches("\\d{1,3}([,.\\h']\\d{3})+([.,]00?)?|\\d+([.,]00?)?")) {
      return text.replaceFirst("[.,]00?$", "").replaceAll("\\D", "").replaceFirst("^0+(?=.)", "");
    }
    return text.toLowerCase(Locale.ROOT);
  }

  /** Returns the id without Brightspace's "#" and without a spreadsheet's number formatting. */
  static String cleanId(String cell) {
    String id = cell.replaceFirst("^#", "");
    return id.matches("[\\d,.\\h]+[,.]\\d+") ? normalizeId(id) : id;
  }

  /** Removes case, accents, spaces and punctuation, which platforms change in file names. */
  static String normalizeName(String name) {
    return String.join("", splitWords(name));
  }

  /** Accepts Canvas's concatenated, last-name-first form and Moodle's form with a login prefix. */
  static boolean isSameName(String downloadName, String gradebookName) {
    List<String> words = splitWords(downloadName);
    return hasSameWords(downloadName, gradebookName)
        || (words.size() > 2
            && hasSameWords(String.join(" ", words.subList(1, words.size())), gradebookName));
  }

  /** Returns whether the names are equal, with either the first or the last name first. */
  static boolean hasSameWords(String downloadName, String gradebookName) {
    List<String> words = new ArrayList<>(splitWords(gradebookName));
    String expectedName = normalizeName(downloadName);
    for (int rotation = 0; rotation < words.size(); rotation++) {
      if (String.join("", words).equals(expectedName)) {
        return true;
      }
      Collections.rotate(words, 1);
    }
    return false;
  }

  private static List<String> splitWords(String fullName) {
    String unaccented =
        Normalizer.normalize(fullName, Normalizer.Form.NFKD)
            .replaceAll("\\p{M}", "")
            .toUpperCase(Locale.ROOT);
    return Stream.of(unaccented.split("[^\\p{L}\\p{N}]+")).filter(word -> !word.isEmpty()).toList();
  }
}
