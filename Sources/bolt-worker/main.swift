import Glibc

// CWorkerEntry takes over before this when `bolt` starts it.
print("This is part of Bolt, which starts it to read and draw PDFs. Run bolt.")
exit(2)
