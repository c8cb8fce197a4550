/* Adds up the first numbers. */
int total = 1;
int table[10];

static int twice(n)
int n;
{
    return n + n;
}

int main()
{
    int i;
    for (i = 0; i < 10; i++)
        total += table[i] = twice(i);
    return 0;
}
