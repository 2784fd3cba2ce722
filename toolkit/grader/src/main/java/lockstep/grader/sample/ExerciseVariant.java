package lockstep.grader.sample;

import java.util.Map;
import java.util.TreeMap;

/**
 * The code for one exercise and its expected points.
 *
 * @param texts the sources by path relative to the course root
 */
record ExerciseVariant(VariantKind kind, Map<String, String> texts, int points) {

  /** Adds a method that returns {@code studentIndex}, so that every student's classes differ. */
  ExerciseVariant withStudentMember(int studentIndex) {
    Map<String, String> uniqueTexts = new TreeMap<>(texts);
    if (kind != VariantKind.STARTER) {
      uniqueTexts.replaceAll(
          (path, text) ->
              withMember(
                  text,
                  "// José’s own\n  private static int getStudentIndex() { return "
                      + studentIndex
                      + "; }"));
    }
    return new ExerciseVariant(kind, uniqueTexts, points);
  }

  static String withMember(String source, String member) {
    int end = source.lastIndexOf('}');
    return source.substring(0, end) + "\n  " + member + "\n" + source.substring(end);
  }
}
