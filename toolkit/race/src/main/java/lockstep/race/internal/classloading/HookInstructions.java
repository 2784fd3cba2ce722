package lockstep.race.internal.classloading;

import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.TypeInsnNode;

/** Creates the instructions that call {@link InstrumentationHooks}. */
final class HookInstructions {
  static final String OBJECT = "Ljava/lang/Object;";
  static final String STRING = "Ljava/lang/String;";

  private static final String HOOKS = Type.getInternalName(InstrumentationHooks.class);

  private HookInstructions() {}

  static MethodInsnNode callHook(String name, String descriptor) {
    return new MethodInsnNode(Opcodes.INVOKESTATIC, HOOKS, name, descriptor, false);
  }

  static InsnList toList(AbstractInsnNode... instructions) {
    InsnList list = new InsnList();
    Arrays.stream(instructions).forEach(list::add);
    return list;
  }

  /** Pushes an {@code Object[]}. Each element is code that pushes its value, or null to skip it. */
  static InsnList createArray(List<@Nullable InsnList> elements) {
    InsnList code =
        toList(
            new LdcInsnNode(elements.size()),
            new TypeInsnNode(Opcodes.ANEWARRAY, "java/lang/Object"));
    for (int index = 0; index < elements.size(); index++) {
      InsnList element = elements.get(index);
      if (element != null) {
        code.add(toList(new InsnNode(Opcodes.DUP), new LdcInsnNode(index)));
        code.add(element);
        code.add(new InsnNode(Opcodes.AASTORE));
      }
    }
    return code;
  }

  static MethodInsnNode box(String wrapperName, Type primitive) {
    String wrapper = "java/lang/" + wrapperName;
    return new MethodInsnNode(
        Opcodes.INVOKESTATIC, wrapper, "valueOf", "(" + primitive + ")L" + wrapper + ";", false);
  }
}
