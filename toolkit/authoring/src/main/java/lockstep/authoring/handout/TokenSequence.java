package lockstep.authoring.handout;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import lockstep.course.JavaTokenizer;

/** The words and symbols of a piece of code, for searches that ignore formatting. */
record TokenSequence(List<String> tokens) {
  /**
   * A method, constructor or nested type. The body includes its braces.
   *
   * @param signature the part of a method's header from its name on
   */
  record TypeMember(TokenSequence header, TokenSequence signature, TokenSequence body) {
    /**
     * Returns whether {@code other} differs at most in what precedes the name, such as an
     * annotation.
     */
    boolean hasSameSignatureAndBody(TypeMember other) {
      return signature.equals(other.signature) && body.equals(other.body);
    }
  }

  static TokenSequence ofCode(String text) {
    return new TokenSequence(JavaTokenizer.splitWords(text));
  }

  /** Returns the tokens in comments, followed by those of code that was commented out twice. */
  static TokenSequence ofComments(String text) {
    String comments = JavaTokenizer.extractComments(text);
    return ofCode(comments + "\n" + JavaTokenizer.extractComments(comments));
  }

  int getLength() {
    return tokens.size();
  }

  boolean containsSequence(TokenSequence other) {
    return Collections.indexOfSubList(tokens, other.tokens) >= 0;
  }

  /** Returns the members of the top-level types that have a body. */
  List<TypeMember> listMembers() {
    List<TypeMember> members = new ArrayList<>();
    int braceDepth = 0;
    int parenthesisDepth = 0;
    int headerStart = 0;
    int nameIndex = 0;
    int bodyStart = 0;
    for (int index = 0; index < tokens.size(); index++) {
      String token = tokens.get(index);
      // Braces in a header's parentheses belong to an annotation or a field initializer.
      if (braceDepth <= 1 && (token.equals("(") || token.equals(")"))) {
        nameIndex = parenthesisDepth == 0 ? index - 1 : nameIndex;
        parenthesisDepth += token.equals("(") ? 1 : -1;
      } else if (parenthesisDepth <= 0 && token.equals("{")) {
        braceDepth++;
        headerStart = braceDepth == 1 ? index + 1 : headerStart;
        bodyStart = braceDepth == 2 ? index : bodyStart;
      } else if (parenthesisDepth <= 0 && token.equals("}") && --braceDepth == 1) {
        members.add(
            new TypeMember(
                getRange(headerStart, bodyStart),
                getRange(Math.max(headerStart, nameIndex), bodyStart),
                getRange(bodyStart, index + 1)));
        headerStart = index + 1;
      }
    }
    return members;
  }

  TokenSequence getRange(int fromIndex, int toIndex) {
    return new TokenSequence(tokens.subList(fromIndex, toIndex));
  }
}
