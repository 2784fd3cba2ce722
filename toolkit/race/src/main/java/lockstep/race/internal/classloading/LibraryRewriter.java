package lockstep.race.internal.classloading;

import java.nio.charset.StandardCharsets;
import java.util.Optional;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/** Redirects a few calls in a library's class file to {@link LibraryHooks}. */
final class LibraryRewriter {
  private static final String CONDITION = "java/util/concurrent/locks/Condition";
  private static final String HOOKS = Type.getInternalName(LibraryHooks.class);

  private LibraryRewriter() {}

  static byte[] rewrite(byte[] classFile) {
    String constants = new String(classFile, StandardCharsets.ISO_8859_1);
    if (!constants.contains("forName") && !constants.contains(CONDITION)) {
      return classFile;
    }
    ClassNode type = new ClassNode();
    new ClassReader(classFile).accept(type, 0);
    for (MethodNode method : type.methods) {
      for (AbstractInsnNode instruction : method.instructions.toArray()) {
        if (instruction instanceof MethodInsnNode call) {
          findReplacement(call).ifPresent(hook -> method.instructions.set(call, hook));
        }
      }
    }
    ClassWriter writer = new ClassWriter(0);
    type.accept(writer);
    return writer.toByteArray();
  }

  private static Optional<MethodInsnNode> findReplacement(MethodInsnNode call) {
    return switch (call.owner + "." + call.name + call.desc) {
      case "java/lang/Class.forName(Ljava/lang/String;)Ljava/lang/Class;",
          "java/lang/Class.forName(Ljava/lang/String;ZLjava/lang/ClassLoader;)Ljava/lang/Class;" ->
          callHook("findClass", call.desc);
      case CONDITION + ".await(JLjava/util/concurrent/TimeUnit;)Z" ->
          callHook("await", "(L" + CONDITION + ";" + call.desc.substring(1));
      default -> Optional.empty();
    };
  }

  private static Optional<MethodInsnNode> callHook(String name, String descriptor) {
    return Optional.of(new MethodInsnNode(Opcodes.INVOKESTATIC, HOOKS, name, descriptor, false));
  }
}
