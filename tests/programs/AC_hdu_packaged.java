// Right. Its package and its class differ from the file's name: public class Decoy {
package contest.lift;

import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Scanner;

class Building {
    static int presses(int[] k, int a, int b) {
        int[] dist = new int[k.length];
        Arrays.fill(dist, -1);
        dist[a] = 0;
        ArrayDeque<Integer> waiting = new ArrayDeque<>();
        for (waiting.add(a); !waiting.isEmpty(); waiting.remove()) {
            int here = waiting.element();
            for (int next : new int[] {here + k[here], here - k[here]}) {
                if (next >= 1 && next < k.length && dist[next] < 0) {
                    dist[next] = dist[here] + 1;
                    waiting.add(next);
                }
            }
        }
        return dist[b];
    }
}

public class Elevator {
    public static void main(String[] arguments) {
        Scanner in = new Scanner(System.in);
        for (int n; (n = in.nextInt()) != 0;) {
            int a = in.nextInt(), b = in.nextInt();
            int[] k = new int[n + 1];
            for (int i = 1; i <= n; i++)
                k[i] = in.nextInt();
            System.out.println(Building.presses(k, a, b));
        }
    }
}
